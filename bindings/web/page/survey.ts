// Goes through the photos in the background: reads each, gets its boxes from the box file or the face finder, and
// draws its thumbnail.
import { faceModel } from "./built_in";
import { drawThumbnail, renderPhoto, THUMBNAIL_SIDE } from "./rendering";
import { attempt, Runner } from "./runner";
import {
  addFound,
  awaitsBoxFile,
  awaitsSearch,
  changed,
  isPending,
  onChange,
  type Photo,
  remember,
  setBoxes,
  shoot,
} from "./shoot";
import type { Chosen } from "./worker";

const busy = new Map<Photo, Runner>();

/** Each runner holds one photo. A phone has many processors, but little memory. */
const mostRunners = () =>
  matchMedia("(pointer: coarse)").matches ? 1 : Math.min(3, Math.max(1, navigator.hardwareConcurrency >> 1));

async function lookUp(photo: Photo, boxFile: Chosen, runner: Runner) {
  const name = photo.chosen.file.name.normalize();
  const isShared = shoot.photos.some(
    (other) => other !== photo && other.chosen.file.name.normalize() === name,
  );
  const misfit = await attempt(async () => {
    const entry = await runner.call("boxesInFile", photo.chosen, boxFile, isShared);
    photo.lookedUp = { boxFile, path: entry?.path, notices: entry?.notices ?? [] };
    if (!entry) return;
    if (photo.boxes.length > 0) remember(photo);
    setBoxes(photo, entry.boxes);
  });
  if (!misfit) return;
  // The engine's sentence continues the photo's name.
  const message = `“${name}”: ${misfit.message}`;
  photo.lookedUp = { boxFile, notices: [], misfit: { code: "misfit", message } };
}

async function search(photo: Photo, runner: Runner) {
  runner.onProgress = (share) => {
    photo.progress = share;
    changed("status", photo);
  };
  const model = await faceModel();
  runner.onProgress(0);
  try {
    if (awaitsSearch(photo)) addFound(photo, await runner.call("findFaces", photo.chosen, model));
  } finally {
    photo.progress = undefined;
  }
}

async function survey(photo: Photo, runner: Runner) {
  photo.surveyed = false;
  photo.picture ??= await runner.call("describe", photo.chosen);
  if (shoot.boxFile && awaitsBoxFile(photo)) await lookUp(photo, shoot.boxFile, runner);
  if (awaitsSearch(photo)) await search(photo, runner);
  const { pixels, isCurrent } = await renderPhoto(runner, photo, { side: 2 * THUMBNAIL_SIDE });
  if (isCurrent) drawThumbnail(photo, pixels);
  photo.surveyed = isCurrent;
}

/** The photo that shows comes first, and then those that follow it. */
function next(): Photo | undefined {
  const place = shoot.photos.indexOf(shoot.current as Photo);
  const inOrder = [...shoot.photos.slice(place), ...shoot.photos.slice(0, place)];
  return inOrder.find((photo) => isPending(photo) && !busy.has(photo));
}

async function runOne() {
  const runner = new Runner();
  for (let photo = next(); photo; photo = next()) {
    const taken = photo;
    busy.set(taken, runner);
    // After being cancelled it is still pending, or gone.
    const refusal = await attempt(() => survey(taken, runner)).catch(() => undefined);
    if (refusal) {
      taken.refusal = refusal;
      runner.end();
    }
    changed("status", taken);
    busy.delete(taken);
  }
  runner.end();
}

onChange((_, photo) => {
  if (photo) return;
  for (const [taken, runner] of busy) {
    if (!shoot.photos.includes(taken) || (taken.progress !== undefined && !shoot.findsFaces)) runner.end();
  }
  while (busy.size < mostRunners() && next()) runOne();
});
