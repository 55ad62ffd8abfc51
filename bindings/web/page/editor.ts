// The photo that shows: its preview in the real paint, its tools, and what there is to say about it.
import { Boxes } from "./boxes";
import { byId, canvasOf, note, problem } from "./dom";
import { between } from "./geometry";
import { listenToGestures, tool } from "./gestures";
import { notesOn } from "./notices";
import { drawThumbnail, renderPhoto, stepFor } from "./rendering";
import { attempt, Runner } from "./runner";
import {
  changed,
  isPending,
  onChange,
  type Photo,
  remember,
  removePhotos,
  shoot,
  showNeighbour,
  undo,
} from "./shoot";
import { shareText } from "./wording";
import { isWorking } from "./work";
import { frame, stage, zoomByKey, zoomToFit } from "./zoom";

const preview = byId("preview", HTMLCanvasElement);
const unpainted = byId("unpainted", HTMLInputElement);
const passes = byId("passes", HTMLInputElement);
const addButton = byId("add-box", HTMLButtonElement);

/** The faces on the buttons are cut from a picture of this size. */
const BARE_SIDE = 1600;

/** It holds the pixels of the photo that shows, and never a key. */
const runner = new Runner();
let photo: Photo | undefined;
let boxes: Boxes | undefined;
let isStale = false;
let stepShown = 0;

const sideNeeded = () => Math.max(stage.clientWidth, stage.clientHeight, 300) * devicePixelRatio;

function drawPreview(source: ImageData | HTMLCanvasElement) {
  Object.assign(preview, { width: source.width, height: source.height });
  const context = preview.getContext("2d");
  if (source instanceof ImageData) context?.putImageData(source, 0, 0);
  else if (source.width > 0) context?.drawImage(source, 0, 0);
}

function fitFrame({ picture }: Photo) {
  frame.style.setProperty("--aspect", String(picture ? picture.width / picture.height : 1.5));
}

async function paint(own: Photo) {
  own.picture ??= await runner.call("describe", own.chosen);
  if (own !== photo) return;
  fitFrame(own);
  if (!boxes) {
    const bare = await renderPhoto(runner, own, { side: BARE_SIDE, bare: true });
    if (own !== photo) return;
    boxes = new Boxes(own, own.picture, canvasOf(bare.pixels, ""));
  }
  const [side, bare] = [sideNeeded(), unpainted.checked];
  const { pixels, isCurrent } = await renderPhoto(runner, own, { side, bare });
  if (own === photo) {
    drawPreview(pixels);
    stepShown = stepFor(own, side);
  }
  if (isCurrent && !bare) drawThumbnail(own, own === photo ? preview : pixels);
}

/** One call at a time, since a drag can move a box faster than the engine paints. */
async function repaint() {
  isStale = true;
  if (stage.getAttribute("aria-busy") === "true") return;
  stage.setAttribute("aria-busy", "true");
  while (isStale) {
    isStale = false;
    const own = photo;
    if (!own || own.refusal) continue;
    const refusal = await attempt(() => paint(own)).catch(() => undefined);
    if (refusal) {
      own.refusal = refusal;
      runner.end();
    }
    changed(refusal ? "edit" : "status", own);
  }
  stage.setAttribute("aria-busy", "false");
}

function open(next: Photo | undefined) {
  boxes?.close();
  boxes = undefined;
  photo = next;
  drawPreview(next?.thumbnail ?? new ImageData(1, 1));
  if (!next) return runner.end();
  fitFrame(next);
  zoomToFit();
}

function statusOf(own: Photo) {
  if (isPending(own)) return own.progress === undefined ? "Waiting for its turn…" : "Looking for faces…";
  if (own.boxes.length === 0) return "Drag over what you want to hide.";
  const share = own.covered && ` ${shareText(own.covered.share)} of the picture is hidden.`;
  return `Click or tap a face to keep it visible, and drag over any that was missed.${share ?? ""}`;
}

function noteOnNoBoxes(own: Photo) {
  if (own.passes)
    return note("good", "It is left visible", "It is saved without paint. Only its metadata is hidden.");
  const heading = own.facesFound === 0 ? "No face was found" : "This photo has no boxes";
  return note("warning", heading, "Unless you draw a box, the whole picture is hidden.");
}

/** Notes are announced when they appear, so those that stay the same are left alone. */
function setNotes(id: string, notes: HTMLElement[]) {
  const place = byId(id, HTMLElement);
  if (place.textContent !== notes.map((each) => each.textContent).join("")) place.replaceChildren(...notes);
}

function refresh(own: Photo) {
  const place = shoot.photos.indexOf(own);
  const isEmpty = own.boxes.length === 0 && !isPending(own);
  const { name } = own.chosen.file;
  const misfit = own.lookedUp?.misfit;
  byId("photo-name", HTMLElement).textContent = name;
  byId("previous", HTMLButtonElement).disabled = place === 0;
  byId("next", HTMLButtonElement).disabled = place === shoot.photos.length - 1;
  byId("turning", HTMLElement).hidden = shoot.photos.length < 2;
  byId("drawing", HTMLElement).hidden = own.refusal !== undefined;
  byId("undo", HTMLButtonElement).disabled = own.history.length === 0;
  byId("accept-misfit", HTMLElement).hidden = !misfit;
  byId("passes-field", HTMLElement).hidden = !isEmpty;
  passes.checked = own.passes;
  const status = byId("covered-text", HTMLElement);
  if (status.textContent !== statusOf(own)) status.textContent = statusOf(own);
  Object.assign(byId("search-bar", HTMLProgressElement), {
    hidden: own.progress === undefined,
    value: own.progress ?? 0,
  });
  setNotes("photo-problem", problem(own.refusal ?? misfit));
  // While the engine paints, its last notices stay.
  if (own.covered || own.boxes.length === 0) {
    const notices = [...(own.lookedUp?.notices ?? []), ...(own.covered?.notices ?? [])];
    setNotes("photo-warnings", isEmpty ? [noteOnNoBoxes(own)] : notesOn(notices));
  }
  boxes?.refresh();
}

onChange((kind, which) => {
  if (which && which !== photo) return;
  const isAnother = shoot.current !== photo;
  if (isAnother) open(shoot.current);
  if (!photo) return;
  refresh(photo);
  if (isAnother || kind === "edit") repaint();
});

new ResizeObserver(() => {
  if (photo && boxes && stepFor(photo, sideNeeded()) < stepShown) repaint();
}).observe(stage);

/** In the middle of what shows. */
function addBox() {
  if (!boxes) return;
  const [seen, all, { size }] = [frame.getBoundingClientRect(), stage.getBoundingClientRect(), boxes];
  const at = (share: number) => ({
    x:
      ((Math.max(seen.left, all.left) + share * Math.min(seen.width, all.width) - all.left) / all.width) *
      size.width,
    y:
      ((Math.max(seen.top, all.top) + share * Math.min(seen.height, all.height) - all.top) / all.height) *
      size.height,
  });
  remember(boxes.photo);
  boxes.add(between(at(0.4), at(0.6), size), tool() === "oval");
}

const onClick = (id: string, act: (own: Photo) => unknown) =>
  byId(id, HTMLElement).addEventListener("click", () => photo && act(photo));

listenToGestures(() => boxes);
onClick("add-box", addBox);
onClick("remove-box", () => boxes?.removeSelected());
onClick("undo", undo);
onClick("previous", () => showNeighbour(-1));
onClick("next", () => showNeighbour(1));
onClick("remove-photo", (own) => removePhotos([own]));
onClick("unpainted", repaint);
onClick("passes", (own) => {
  own.passes = passes.checked;
  changed("edit", own);
});
onClick("accept-misfit", (own) => {
  if (own.lookedUp) own.lookedUp.misfit = undefined;
  changed("edit", own);
});
byId("tools", HTMLElement).addEventListener("change", () => {
  addButton.textContent = tool() === "oval" ? "Add an oval" : "Add a box";
});

addEventListener("keydown", (event) => {
  const types = event.target instanceof Element && event.target.closest("#hide-form");
  if (!photo || types || isWorking() || byId("hide", HTMLElement).hidden || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (event.key !== "z") return;
    undo(photo);
  } else if (event.key === "n" || event.key === "p") showNeighbour(event.key === "n" ? 1 : -1);
  else if (!zoomByKey(event.key)) return;
  event.preventDefault();
});
