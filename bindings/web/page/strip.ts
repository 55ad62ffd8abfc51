// The strip of thumbnails, each with its mark, and the line that sums the shoot up.
import { button, byId, element } from "./dom";
import { markOf, needsLook } from "./marks";
import { isPending, onChange, type Photo, removePhotos, shoot, show, showNeighbour } from "./shoot";
import { countText } from "./wording";

const strip = byId("strip", HTMLElement);
const nextLook = byId("next-look", HTMLButtonElement);
const asGrid = byId("as-grid", HTMLButtonElement);
const tiles = new Map<Photo, { tile: HTMLButtonElement; label: HTMLElement; bar: HTMLProgressElement }>();

function addTile(photo: Photo) {
  const { name } = photo.chosen.file;
  const [label, bar] = [element("span", "mark"), element("progress", "")];
  const tile = button("", "tile", () => show(photo));
  tile.append(photo.thumbnail, element("small", "", name), label, bar);
  tile.title = name;
  tiles.set(photo, { tile, label, bar });
  strip.append(tile);
}

function refreshTile(photo: Photo) {
  const parts = tiles.get(photo);
  if (!parts) return;
  const { kind, text } = markOf(photo);
  parts.label.textContent = text;
  parts.tile.dataset.mark = kind;
  parts.tile.tabIndex = photo === shoot.current ? 0 : -1;
  parts.tile.setAttribute("aria-current", String(photo === shoot.current));
  parts.bar.hidden = photo.progress === undefined;
  parts.bar.value = photo.progress ?? 0;
}

/** The strip alone scrolls, so that the photo stays where it is. */
function revealCurrent() {
  const tile = shoot.current && tiles.get(shoot.current)?.tile;
  if (!tile) return;
  if (strip.contains(document.activeElement)) tile.focus({ preventScroll: true });
  const [all, own] = [strip.getBoundingClientRect(), tile.getBoundingClientRect()];
  const beyond = (before: number, after: number) => Math.min(0, before - 8) + Math.max(0, after + 8);
  strip.scrollBy(
    beyond(own.left - all.left, own.right - all.right),
    beyond(own.top - all.top, own.bottom - all.bottom),
  );
}

function refreshSummary() {
  const { photos, boxFile } = shoot;
  const pending = photos.filter(isPending).length;
  const doubts = photos.filter(needsLook).length;
  const listed = photos.filter((photo) => photo.lookedUp?.path !== undefined).length;
  const text = [
    countText(photos.length, "photo"),
    pending > 0 && `${pending} to go`,
    boxFile && pending === 0 && `${listed} with boxes from ${boxFile.file.name}`,
  ];
  const summary = byId("summary", HTMLElement);
  const said = text.filter(Boolean).join(", ");
  if (summary.textContent !== said) summary.textContent = said;
  nextLook.hidden = doubts === 0 || photos.length === 1;
  nextLook.textContent = `${doubts} to check`;
  strip.hidden = asGrid.hidden = photos.length < 2;
  strip.setAttribute("aria-busy", String(pending > 0));
}

onChange((_, photo) => {
  byId("shoot", HTMLElement).hidden = shoot.photos.length === 0;
  refreshSummary();
  if (photo) return refreshTile(photo);
  for (const [each, { tile }] of tiles) {
    if (!shoot.photos.includes(each) && tiles.delete(each)) tile.remove();
  }
  for (const each of shoot.photos) {
    if (!tiles.has(each)) addTile(each);
    refreshTile(each);
  }
  revealCurrent();
});

strip.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
  event.preventDefault();
  showNeighbour(event.key === "ArrowLeft" ? -1 : 1);
});
nextLook.addEventListener("click", () => {
  const later = shoot.photos.slice(shoot.photos.indexOf(shoot.current as Photo) + 1);
  show([...later, ...shoot.photos].find(needsLook));
});
asGrid.addEventListener("click", () => {
  asGrid.textContent = strip.classList.toggle("grid") ? "Strip" : "Grid";
  revealCurrent();
});
byId("remove-photos", HTMLButtonElement).addEventListener("click", () => {
  const edited = shoot.photos.filter((photo) => photo.history.length > 0).length;
  if (edited < 2 || confirm(`Remove all photos, and what you changed in ${edited} of them?`))
    removePhotos(shoot.photos);
});
