// The Hide view: a photo with its boxes, the choice of form and key, and the result.
import { Boxes } from "./boxes";
import { button, byId, canvasOf, element, figure, note, onPicked, problem, save } from "./dom";
import type { HideOptions, KeyText, Photo, Refusal } from "./engine";
import { notesOn } from "./notices";
import { refuse } from "./refusal";
import { countText, derivedName, shareText, sizeText } from "./wording";
import { call, work } from "./work";
import type { Chosen } from "./worker";

const form = byId("hide-form", HTMLFormElement);
const stage = byId("stage", HTMLElement);
const covered = byId("covered", SVGSVGElement);
const result = byId("hide-result", HTMLElement);
const addBox = byId("add-box", HTMLButtonElement);
const passphrase = byId("new-passphrase", HTMLInputElement);
const repeated = byId("repeated-passphrase", HTMLInputElement);
const suggested = byId("suggested", HTMLElement);
const recipients = byId("recipients", HTMLTextAreaElement);

let source: { chosen: Chosen; photo: Photo; boxes: Boxes } | undefined;
let photosChosen = 0;

const choice = (name: string) => String(new FormData(form).get(name));

/** A result that no longer matches the settings must not be saved by mistake. */
function refresh(refusal?: Refusal) {
  result.replaceChildren();
  byId("hide-problem", HTMLElement).replaceChildren(...problem(refusal));
  byId("paint-field", HTMLElement).hidden = choice("form") !== "veiled";
  byId("lock-passphrase", HTMLElement).hidden = choice("lock") !== "passphrase";
  byId("lock-recipients", HTMLElement).hidden = choice("lock") !== "recipients";
}

/** Shades what will be hidden, which is usually more than the boxes. */
async function showCovered() {
  if (!source) return;
  const { width, height } = source.photo;
  const boxes = source.boxes.rects;
  const grown = await call("cover", source.chosen, boxes);
  const rects = boxes.length > 0 ? grown.rects : [];
  const outline = rects.map((rect) => `M${rect.x} ${rect.y}h${rect.width}v${rect.height}h${-rect.width}z`);
  covered.firstElementChild?.setAttribute("d", outline.join(""));
  const share = rects.reduce((sum, rect) => sum + rect.width * rect.height, 0) / (width * height);
  byId("covered-text", HTMLElement).textContent =
    boxes.length > 0
      ? `${countText(boxes.length, "box", "boxes")}. ${shareText(share)} of the picture is shaded, and will be hidden.`
      : "Drag over what you want to hide. Without a box, the whole picture is hidden.";
  byId("photo-warnings", HTMLElement).replaceChildren(...notesOn(grown.notices));
}

let shadingIsStale = false;

/** One call at a time, since a drag can move a box faster than the engine answers. */
async function catchUp() {
  shadingIsStale = true;
  if (stage.getAttribute("aria-busy") === "true") return;
  stage.setAttribute("aria-busy", "true");
  while (shadingIsStale) {
    shadingIsStale = false;
    // Other work may end the worker first, and it reports any failure.
    await showCovered().catch(() => undefined);
  }
  stage.setAttribute("aria-busy", "false");
}

function boxesChanged(removed: boolean) {
  refresh();
  if (removed) addBox.focus({ preventScroll: true });
  catchUp();
}

export async function choosePhoto([file]: File[]) {
  if (!file) return;
  const refusal = await work("Reading the photo…", async () => {
    source = undefined;
    const chosen = { file, number: ++photosChosen };
    const photo = await call("describe", chosen);
    source = { chosen, photo, boxes: new Boxes(photo.width, photo.height, boxesChanged) };
    covered.setAttribute("viewBox", `0 0 ${photo.width} ${photo.height}`);
    stage.style.setProperty("--aspect", String(photo.width / photo.height));
    stage.replaceChildren(canvasOf(photo.pixels, "The photo"), covered, source.boxes.layer);
    byId("photo-name", HTMLElement).textContent = file.name;
    byId("veiled-name", HTMLElement).textContent = `Veiled ${photo.veiledFormat}`;
    byId("exact-name", HTMLElement).textContent = `Exact ${photo.exactFormat}`;
    byId("form-exact", HTMLInputElement).disabled = photo.byBrowser;
    byId("not-exact", HTMLElement).hidden = !photo.byBrowser;
    if (photo.byBrowser) byId("form-veiled", HTMLInputElement).checked = true;
    await showCovered();
  });
  byId("editor", HTMLElement).hidden = !source;
  byId("photo-problem", HTMLElement).replaceChildren(...problem(refusal));
  refresh();
  if (!source) return;
  addBox.focus({ preventScroll: true });
  catchUp(); // The new worker then has the photo before the first box is drawn.
}

function keys(): KeyText[] {
  if (choice("lock") === "recipients") {
    if (recipients.value.trim() === "") refuse("Paste each recipient’s line first.");
    return [new TextEncoder().encode(recipients.value)];
  }
  if (passphrase.value === "") refuse("Type a passphrase first, or have one suggested.");
  if (passphrase.value !== repeated.value) refuse("The two passphrases differ. Type them again.");
  return [passphrase.value];
}

async function hide({ chosen, boxes }: NonNullable<typeof source>): Promise<HTMLElement> {
  const options = { form: choice("form"), paint: choice("paint"), boxes: boxes.rects, keys: keys() };
  const { bytes, extension, notices } = await call("hide", chosen, options as HideOptions);
  const picture = await call("preview", new Blob([bytes]));
  const name = derivedName(chosen.file.name, "hidden", extension);
  return element(
    "article",
    "card",
    element("header", "", element("h3", "", name)),
    element("div", "pictures", ...(picture ? [figure(picture, "What everyone sees")] : [])),
    note(
      "good",
      "Send it as a file or document",
      "A messenger or site that treats it as a photo strips or spoils what is hidden.",
    ),
    ...notesOn(notices),
    element(
      "div",
      "actions",
      button(`Save ${name} (${sizeText(bytes.length)})`, "primary", () => save(bytes, name)),
    ),
  );
}

onPicked("photo-file", choosePhoto);
onPicked("recipient-files", async (files) => {
  const refusal = await work("Reading the keys…", async () => {
    for (const file of files) {
      const lines = await call("recipientsIn", file);
      if (lines.length === 0)
        refuse(`${file.name} holds a plain key, which has no recipient. Use a key pair.`);
      recipients.value = [recipients.value.trim(), ...lines].join("\n").trim();
    }
  });
  refresh(refusal);
});
addBox.addEventListener("click", () => source?.boxes.addInMiddle());
byId("clear-boxes", HTMLButtonElement).addEventListener("click", () => source?.boxes.clear());
byId("suggest", HTMLButtonElement).addEventListener("click", async () => {
  const refusal = await work("Choosing words…", async () => {
    passphrase.value = repeated.value = await call("makePassphrase");
  });
  // A field is too narrow to show all the words.
  if (!refusal) suggested.replaceChildren(note("good", "Write these words down", passphrase.value));
  refresh(refusal);
});
passphrase.addEventListener("input", () => suggested.replaceChildren());
form.addEventListener("input", (event) => {
  if (!(event.target instanceof HTMLInputElement && event.target.dataset.shows)) refresh();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  let card: HTMLElement | undefined;
  const refusal = await work("Hiding…", async () => {
    card = source && (await hide(source));
  });
  refresh(refusal);
  if (refusal?.remedy === "stronger-passphrase") {
    passphrase.value = repeated.value = "";
    passphrase.focus();
  }
  if (!card) return;
  result.append(card);
  card.querySelector("button")?.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
});
