// The Hide view: takes photos and box files, and holds the form that says how the shoot is saved.
import "./survey";
import "./strip";
import "./editor";
import { hasFaceModel } from "./built_in";
import { byId, onPicked, problem, save } from "./dom";
import type { Look, Refusal } from "./engine";
import { askForAnotherPassphrase, keysFor, listenToLock } from "./lock";
import { refuse } from "./refusal";
import { hideAll, hideOne } from "./results";
import { addPhotos, changed, chosenOf, isPending, obstacleOf, onChange, shoot } from "./shoot";
import { call, work } from "./work";

const form = byId("hide-form", HTMLFormElement);
const result = byId("hide-result", HTMLElement);
const findsFaces = byId("finds-faces", HTMLInputElement);
const hideButton = byId("hide-button", HTMLButtonElement);
const saveBoxes = byId("save-boxes", HTMLButtonElement);

const choice = (name: string) => String(new FormData(form).get(name));
const usable = () => shoot.photos.filter((photo) => !obstacleOf(photo));

/** Counts the edits, so that a result is known to be of the last one. */
let edits = 0;
let editsSaved = 0;

/** A result that no longer matches the shoot or the form must not be saved by mistake. */
function withdraw(refusal?: Refusal) {
  ++edits;
  result.replaceChildren();
  byId("hide-problem", HTMLElement).replaceChildren(...problem(refusal));
}

function refresh() {
  const pictures = usable().flatMap(({ picture }) => picture ?? []);
  const byBrowser = pictures.some((picture) => picture.byBrowser);
  const formats = (kind: "veiledFormat" | "exactFormat") =>
    [...new Set(pictures.map((each) => each[kind]))].sort();
  byId("veiled-name", HTMLElement).textContent = `Veiled ${formats("veiledFormat").join(" or ")}`;
  byId("exact-name", HTMLElement).textContent = `Exact ${formats("exactFormat").join(" or ")}`;
  byId("form-exact", HTMLInputElement).disabled = byBrowser;
  byId("not-exact", HTMLElement).hidden = !byBrowser;
  if (byBrowser) byId("form-veiled", HTMLInputElement).checked = true;

  const look = { form: choice("form"), paint: choice("paint") } as Look;
  byId("veiled-fields", HTMLElement).hidden = look.form !== "veiled";
  byId("tint-text", HTMLElement).hidden = look.paint !== "tinted";
  byId("quality-field", HTMLElement).hidden = !formats("veiledFormat").includes("JPEG");
  byId("quality-number", HTMLElement).textContent = choice("quality");
  byId("lock-passphrase", HTMLElement).hidden = choice("lock") !== "passphrase";
  byId("lock-recipients", HTMLElement).hidden = choice("lock") !== "recipients";

  const [count, isBusy] = [shoot.photos.length, shoot.photos.some(isPending)];
  hideButton.disabled = saveBoxes.disabled = isBusy || usable().length === 0;
  hideButton.textContent = isBusy
    ? "Hide, once all are ready"
    : count > 1
      ? `Hide all ${count} photos`
      : "Hide";
  if (look.form === shoot.look.form && look.paint === shoot.look.paint) return;
  shoot.look = look;
  changed("edit");
}

/** Photos that come with a box file that is refused are not taken either, lest they be saved without its boxes. */
async function take(photos: File[], [file, another]: File[]) {
  const boxFile = file && chosenOf(file);
  const refusal =
    boxFile &&
    (await work("Reading the boxes…", async () => {
      if (another) refuse("Choose one box file at a time.");
      await call("useBoxFile", boxFile);
      shoot.boxFile = boxFile;
    }));
  byId("shoot-problem", HTMLElement).replaceChildren(...problem(refusal));
  if (boxFile && shoot.boxFile !== boxFile) return;
  addPhotos(photos);
  if (photos.length > 1) byId("shoot", HTMLElement).scrollIntoView();
}

/** Takes photos and a box file alike. */
export function addToShoot(files: File[]) {
  const boxFiles = files.filter((file) => /\.json$/i.test(file.name));
  const photos = files.filter((file) => !boxFiles.includes(file));
  return take(photos, boxFiles);
}

async function hide() {
  const before = edits;
  const settings = {
    ...shoot.look,
    quality: Number(choice("quality")),
    publicFields: new FormData(form).getAll("public").join(),
  };
  const onSaved = () => {
    editsSaved = edits;
  };
  await call("useSealingKeys", keysFor(choice("lock")));
  const [first, second] = shoot.photos;
  const card = await (first && !second
    ? hideOne(first, settings, onSaved)
    : hideAll(shoot.photos, settings, onSaved));
  return edits === before ? card : undefined;
}

onChange((kind) => {
  if (kind === "edit") withdraw();
  const isWaiting = shoot.boxFile && shoot.photos.length === 0;
  byId("box-file-waits", HTMLElement).hidden = !isWaiting;
  refresh();
});
listenToLock(withdraw);
onPicked("photo-files", addToShoot);
onPicked("box-file", (files) => take([], files));

byId(hasFaceModel ? "no-model" : "finds-faces-field", HTMLElement).remove();
shoot.findsFaces = hasFaceModel && findsFaces.checked;
findsFaces.addEventListener("change", () => {
  shoot.findsFaces = findsFaces.checked;
  changed("edit");
});

saveBoxes.addEventListener("click", async () => {
  const pictures = usable().flatMap(({ chosen, picture, lookedUp, boxes }) =>
    picture ? { ...picture, path: lookedUp?.path || chosen.file.name, boxes } : [],
  );
  const refusal = await work("Writing the boxes…", async () => {
    save(await call("boxFileText", pictures), "boxes.json");
    editsSaved = edits;
  });
  byId("shoot-problem", HTMLElement).replaceChildren(...problem(refusal));
});

form.addEventListener("input", (event) => {
  if (!(event.target instanceof HTMLInputElement && event.target.dataset.shows)) withdraw();
  refresh();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  let card: HTMLElement | undefined;
  const refusal = await work("Hiding…", async () => {
    card = await hide();
  });
  withdraw(refusal);
  if (refusal?.remedy === "stronger-passphrase") askForAnotherPassphrase();
  if (!card) return;
  result.append(card);
  card.querySelector("button")?.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
});

// Nothing is stored, so a review would be lost with the page.
addEventListener("beforeunload", (event) => {
  if (edits !== editsSaved && shoot.photos.filter((photo) => photo.history.length > 0).length > 1)
    event.preventDefault();
});
