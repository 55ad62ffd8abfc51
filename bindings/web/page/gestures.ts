// What a mouse or a finger does on the photo. The frame takes every event and the boxes are found by their
// coordinates, since a phone's browser hands a touch to any small control near it. A drag that starts outside a box
// therefore always draws.
import type { Boxes } from "./boxes";
import { between, boxAt, contains, cornersAt, moved, type Point } from "./geometry";
import { isKept, remember, undo } from "./shoot";
import { frame, stage } from "./zoom";

// In the screen's pixels.
const LEAST_DRAG = 5;
const LEAST_RADIUS = 10;
const HANDLE = 24;

export const tool = () => document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value;

function pointOf({ clientX, clientY }: PointerEvent, { size }: Boxes) {
  const { left, top, width, height } = stage.getBoundingClientRect();
  return { x: ((clientX - left) / width) * size.width, y: ((clientY - top) / height) * size.height };
}

const inPhoto = (screenPixels: number, { size }: Boxes) => (screenPixels * size.width) / stage.clientWidth;

/** A finger moves only the box that is selected, since it cannot tell exactly where it lands. */
function grabbedAt(event: PointerEvent, boxes: Boxes) {
  const point = pointOf(event, boxes);
  const { selected, photo } = boxes;
  if (selected && contains(selected, point))
    return { box: selected, corners: cornersAt(selected, point, inPhoto(HANDLE, boxes)) };
  const under = photo.boxes.filter((box) => !isKept(photo, box) && contains(box, point));
  const box = event.pointerType === "mouse" && boxAt(under, point, 0);
  return box ? { box } : undefined;
}

/** Starts the edit that a drag from here means, and gives what follows the pointer. */
function startEdit(down: PointerEvent, boxes: Boxes): (to: Point) => void {
  const from = pointOf(down, boxes);
  const grabbed = grabbedAt(down, boxes);
  remember(boxes.photo);
  if (!grabbed) {
    const drawn = boxes.add(between(from, from, boxes.size), tool() === "oval");
    return (to) => boxes.update(drawn, between(from, to, boxes.size));
  }
  const { box, corners } = grabbed;
  boxes.select(box);
  return (to) => {
    const by = { x: to.x - from.x, y: to.y - from.y };
    if (!corners) return boxes.update(box, moved(box, by, boxes.size));
    const [held, fixed] = corners;
    boxes.update(box, between(fixed, { x: held.x + by.x, y: held.y + by.y }, boxes.size));
  };
}

/** A rectangle that a person drew is only selected: it is tapped to be moved, far more often than to be kept. */
function tap(event: PointerEvent, boxes: Boxes) {
  const box = boxAt(boxes.photo.boxes, pointOf(event, boxes), inPhoto(LEAST_RADIUS, boxes));
  boxes.select(box);
  if (box && (box.shape || box.score !== undefined)) boxes.toggle(box);
}

function follow(down: PointerEvent, boxes: Boxes) {
  const pans = tool() === "pan" || down.button === 1;
  const lifted = new AbortController();
  const listen = (kind: "pointerdown" | "pointermove" | "pointerup" | "pointercancel", act: typeof onMove) =>
    addEventListener(kind, (event) => event !== down && act(event), { signal: lifted.signal });
  let last = down;
  let edit: ((to: Point) => void) | undefined;

  function onMove(event: PointerEvent) {
    if (event.pointerId !== down.pointerId) return;
    if (last === down && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < LEAST_DRAG)
      return;
    if (pans) {
      frame.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
    } else {
      edit ??= startEdit(down, boxes);
      edit(pointOf(event, boxes));
    }
    last = event;
  }

  listen("pointermove", onMove);
  listen("pointerup", (event) => {
    onMove(event);
    lifted.abort();
    if (last === down && down.button === 0) tap(down, boxes);
  });
  listen("pointercancel", () => lifted.abort());
  // A second finger makes it a pinch.
  listen("pointerdown", () => {
    lifted.abort();
    if (edit) undo(boxes.photo);
  });
}

function cursorAt(event: PointerEvent, boxes: Boxes) {
  const grabbed = tool() === "pan" ? undefined : grabbedAt(event, boxes);
  if (grabbed?.corners) {
    const [held, fixed] = grabbed.corners;
    return held.x > fixed.x === held.y > fixed.y ? "nwse-resize" : "nesw-resize";
  }
  if (grabbed) return grabbed.box.shape ? "pointer" : "move";
  return tool() === "pan" ? "grab" : "crosshair";
}

export function listenToGestures(current: () => Boxes | undefined) {
  frame.addEventListener("pointerdown", (event) => {
    const boxes = current();
    if (!boxes || event.button > 1 || !event.isPrimary) return;
    event.preventDefault();
    follow(event, boxes);
  });
  // The browser would take the focus from the selected box.
  frame.addEventListener("mousedown", (event) => event.preventDefault());
  frame.addEventListener("pointermove", (event) => {
    const boxes = current();
    if (boxes && event.buttons === 0) frame.style.cursor = cursorAt(event, boxes);
  });
}
