// Zooms and pans the photo in its frame: by buttons, keys, the wheel and two fingers.
import { byId } from "./dom";
import { ARROWS, clamp, type Point } from "./geometry";

export const frame = byId("frame", HTMLElement);
export const stage = byId("stage", HTMLElement);
const fit = byId("zoom-fit", HTMLButtonElement);

const MOST_ZOOM = 24;
const ZOOM_STEP = 1.5;
const KEY_PAN = 60;

let zoom = 1;

function middle(): Point {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** What lies at `from` on the screen comes to lie at `to`. */
function zoomBy(factor: number, from = middle(), to = from) {
  const before = stage.getBoundingClientRect();
  zoom = clamp(zoom * factor, 1, MOST_ZOOM);
  stage.style.setProperty("--zoom", String(zoom));
  fit.disabled = zoom === 1;
  const after = stage.getBoundingClientRect();
  frame.scrollBy(
    after.left + ((from.x - before.left) / before.width) * after.width - to.x,
    after.top + ((from.y - before.top) / before.height) * after.height - to.y,
  );
}

export const zoomToFit = () => zoomBy(0);

export function zoomByKey(key: string): boolean {
  const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, "0": 0 }[key];
  if (factor !== undefined) zoomBy(factor);
  return factor !== undefined;
}

/** Pans to an outline that is not all in the frame. */
export function reveal(outline: Element) {
  const [own, all] = [outline.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (own.left < all.left || own.right > all.right || own.top < all.top || own.bottom > all.bottom)
    zoomBy(1, { x: own.left + own.width / 2, y: own.top + own.height / 2 }, middle());
}

const fingers = new Map<number, Point>();

function pinch() {
  const [a, b] = fingers.values();
  if (!a || !b) return undefined;
  return {
    centre: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
    spread: Math.hypot(a.x - b.x, a.y - b.y) || 1,
  };
}

frame.addEventListener("pointerdown", ({ pointerId, pointerType, clientX, clientY }) => {
  if (pointerType === "touch") fingers.set(pointerId, { x: clientX, y: clientY });
});
addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
  if (!fingers.has(pointerId)) return;
  const before = pinch();
  fingers.set(pointerId, { x: clientX, y: clientY });
  const after = pinch();
  if (before && after) zoomBy(after.spread / before.spread, before.centre, after.centre);
});
for (const end of ["pointerup", "pointercancel"] as const)
  addEventListener(end, ({ pointerId }) => fingers.delete(pointerId));

// A pinch on a touchpad arrives as the wheel with Ctrl. The wheel alone scrolls the page until the photo is zoomed.
frame.addEventListener(
  "wheel",
  (event) => {
    const zooms = event.ctrlKey || event.metaKey;
    if (!zooms && zoom === 1) return;
    event.preventDefault();
    if (zooms) zoomBy(Math.exp(-clamp(event.deltaY, -25, 25) / 100), { x: event.clientX, y: event.clientY });
    else frame.scrollBy(event.deltaX, event.deltaY);
  },
  { passive: false },
);
frame.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  if (!arrow || zoom === 1) return;
  event.preventDefault();
  frame.scrollBy(arrow.x * KEY_PAN, arrow.y * KEY_PAN);
});
byId("zoom-in", HTMLButtonElement).addEventListener("click", () => zoomBy(ZOOM_STEP));
byId("zoom-out", HTMLButtonElement).addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
fit.addEventListener("click", zoomToFit);
