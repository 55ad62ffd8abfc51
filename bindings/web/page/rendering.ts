// Has the engine paint a photo as it would be saved, at the size that the screen needs.
import { canvasOf } from "./dom";
import type { Runner } from "./runner";
import { type Photo, shoot } from "./shoot";

export const THUMBNAIL_SIDE = 240;
/** The largest canvas that an iPhone allows. */
const MOST_PIXELS = 4096 * 4096;

/** How many times smaller than the photo a picture may be whose longer side is to have `side` pixels. */
export function stepFor({ picture }: Photo, side: number) {
  const { width, height } = picture ?? { width: 1, height: 1 };
  const least = Math.ceil(Math.sqrt((width * height) / MOST_PIXELS));
  return Math.max(least, Math.floor(Math.max(width, height) / side));
}

/** A photo without boxes shows as it is, so that some can be drawn. `isCurrent` is false if it was edited meanwhile. */
export async function renderPhoto(runner: Runner, photo: Photo, { side = 1, bare = false }) {
  const [boxes, look] = [photo.boxes, shoot.look];
  const options = { ...look, boxes, passes: true, bare, step: stepFor(photo, side) };
  const { pixels, covered } = await runner.call("render", photo.chosen, options);
  const isCurrent = boxes === photo.boxes && look === shoot.look;
  if (isCurrent) photo.covered = boxes.length > 0 ? covered : undefined;
  return { pixels, isCurrent };
}

export function drawThumbnail(photo: Photo, pixels: ImageData | HTMLCanvasElement) {
  const { thumbnail } = photo;
  photo.thumbnailBoxes = photo.boxes;
  const scale = Math.min(1, THUMBNAIL_SIDE / Math.max(pixels.width, pixels.height));
  thumbnail.width = Math.ceil(pixels.width * scale);
  thumbnail.height = Math.ceil(pixels.height * scale);
  const context = thumbnail.getContext("2d");
  if (!context) return;
  context.imageSmoothingQuality = "high";
  const source = pixels instanceof ImageData ? canvasOf(pixels, "") : pixels;
  context.drawImage(source, 0, 0, thumbnail.width, thumbnail.height);
}
