// Points and boxes in a photo's own pixels.
import type { Box, Rect } from "./engine";

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };

export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A box of one pixel would be taken for shares of the photo's sides. */
const LEAST_SIDE = 2;

export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

/** Within the photo. */
export function between(a: Point, b: Point, { width, height }: Size): Rect {
  const x = Math.round(clamp(Math.min(a.x, b.x), 0, Math.max(0, width - LEAST_SIDE)));
  const y = Math.round(clamp(Math.min(a.y, b.y), 0, Math.max(0, height - LEAST_SIDE)));
  const right = Math.round(clamp(Math.max(a.x, b.x), x + LEAST_SIDE, width));
  const bottom = Math.round(clamp(Math.max(a.y, b.y), y + LEAST_SIDE, height));
  return { x, y, width: right - x, height: bottom - y };
}

/** A found face can reach outside the photo. It then goes no further out. */
export function moved(rect: Rect, by: Point, { width, height }: Size): Rect {
  const along = (start: number, shift: number, room: number) =>
    Math.round(clamp(start + shift, Math.min(0, start), Math.max(room, start)));
  return {
    ...rect,
    x: along(rect.x, by.x, width - rect.width),
    y: along(rect.y, by.y, height - rect.height),
  };
}

export const centreOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

/** With its margin. */
export function outlineOf({ x, y, width, height, margin = 0 }: Box): Rect {
  const [across, down] = [(width * margin) / 100, (height * margin) / 100];
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

export const contains = ({ x, y, width, height }: Rect, point: Point) =>
  point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;

/** The box whose outline holds the point, and whose centre is nearest. A small one has the radius `least`. */
export function boxAt(boxes: Box[], point: Point, least: number): Box | undefined {
  const centre = (box: Box) => Math.hypot(point.x - centreOf(box).x, point.y - centreOf(box).y);
  const holds = (box: Box) => {
    const { width, height } = outlineOf(box);
    const across = (point.x - centreOf(box).x) / Math.max(least, width / 2);
    const down = (point.y - centreOf(box).y) / Math.max(least, height / 2);
    return (box.shape ? Math.hypot(across, down) : Math.max(Math.abs(across), Math.abs(down))) <= 1;
  };
  return boxes.filter(holds).sort((a, b) => centre(a) - centre(b))[0];
}

/** The corner that is held, if the point lies inside the box and near one, and the corner opposite it. */
export function cornersAt(rect: Rect, point: Point, reach: number): [held: Point, fixed: Point] | undefined {
  const ends = (start: number, side: number, at: number) => {
    const near = Math.min(reach, side / 3);
    if (at - start <= near) return { held: start, fixed: start + side };
    return start + side - at <= near ? { held: start + side, fixed: start } : undefined;
  };
  const [across, down] = [ends(rect.x, rect.width, point.x), ends(rect.y, rect.height, point.y)];
  if (!across || !down || !contains(rect, point)) return undefined;
  return [
    { x: across.held, y: down.held },
    { x: across.fixed, y: down.fixed },
  ];
}
