// The part of the Hide view's form that takes a passphrase or the recipients' lines.
import { byId, note, onPicked } from "./dom";
import type { KeyText, Refusal } from "./engine";
import { refuse } from "./refusal";
import { call, work } from "./work";

const passphrase = byId("new-passphrase", HTMLInputElement);
const repeated = byId("repeated-passphrase", HTMLInputElement);
const suggested = byId("suggested", HTMLElement);
const recipients = byId("recipients", HTMLTextAreaElement);

export function keysFor(lock: string): KeyText[] {
  if (lock === "recipients") {
    if (recipients.value.trim() === "") refuse("Paste each recipient’s line first.");
    return [new TextEncoder().encode(recipients.value)];
  }
  if (passphrase.value === "") refuse("Type a passphrase first, or have one suggested.");
  if (passphrase.value !== repeated.value) refuse("The two passphrases differ. Type them again.");
  return [passphrase.value];
}

export function askForAnotherPassphrase() {
  passphrase.value = repeated.value = "";
  passphrase.focus();
}

/** `changed` is called when a button has filled a field, or has failed to. */
export function listenToLock(changed: (refusal?: Refusal) => void) {
  onPicked("recipient-files", async (files) => {
    const refusal = await work("Reading the keys…", async () => {
      for (const file of files) {
        const lines = await call("recipientsIn", file);
        if (lines.length === 0)
          refuse(`${file.name} holds a plain key, which has no recipient. Use a key pair.`);
        recipients.value = [recipients.value.trim(), ...lines].join("\n").trim();
      }
    });
    changed(refusal);
  });
  byId("suggest", HTMLButtonElement).addEventListener("click", async () => {
    const refusal = await work("Choosing words…", async () => {
      passphrase.value = repeated.value = await call("makePassphrase");
    });
    // A field is too narrow to show all the words.
    if (!refusal) suggested.replaceChildren(note("good", "Write these words down", passphrase.value));
    changed(refusal);
  });
  passphrase.addEventListener("input", () => suggested.replaceChildren());
}
