// The Key pair view: makes the secret key file, and gives the line to send back.
import { byId, onPicked, problem, save } from "./dom";
import { refuse } from "./refusal";
import { call, work } from "./work";

const line = byId("recipient-line", HTMLTextAreaElement);
const saveKey = byId("save-key", HTMLButtonElement);
const copyLine = byId("copy-line", HTMLButtonElement);
const copied = byId("copied", HTMLElement);

let made: Blob | undefined;

/** A new pair's line shows only once its key is saved, since what is sent to a lost key is lost. */
function showLine(shown: boolean) {
  byId("send-step", HTMLElement).hidden = !shown;
  copied.textContent = "";
  (shown ? copyLine : saveKey).focus();
}

async function start(keyFile: File | undefined) {
  line.value = "";
  made = undefined;
  const refusal = await work("Working out the line…", async () => {
    const file = keyFile ?? new Blob([await call("makeKeyFile")]);
    const lines = await call("recipientsIn", file);
    if (lines.length === 0) refuse("That is a plain key, which has no line to send. Make a key pair.");
    line.value = lines.join("\n");
    if (!keyFile) made = file;
  });
  byId("keys-problem", HTMLElement).replaceChildren(...problem(refusal));
  byId("save-step", HTMLElement).hidden = !made;
  showLine(!made && line.value !== "");
}

export const readKeyFile = ([file]: File[]) => file && start(file);

onPicked("own-key", readKeyFile);
byId("make-pair", HTMLButtonElement).addEventListener("click", () => start(undefined));
saveKey.addEventListener("click", () => {
  if (!made) return;
  // The line's last digits tell one pair's file from another's.
  save(made, `chaoscrypt-${line.value.slice(-6)}.key`);
  showLine(true);
});
copyLine.addEventListener("click", async () => {
  line.select();
  try {
    await navigator.clipboard.writeText(line.value);
    copied.textContent = "Copied.";
  } catch {
    copied.textContent = "This browser does not let the page copy. The line is selected: copy it by hand.";
  }
});
