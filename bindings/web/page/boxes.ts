// The boxes on a photo, drawn, moved and resized with a mouse, a finger or the keyboard. They are in the photo's
// own pixels.
import { button, element } from "./dom";
import type { Rect } from "./engine";

type Point = { x: number; y: number };

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** In the screen's pixels. A shorter drag is a tap, and draws nothing. */
const LEAST_DRAG = 4;

const clamp = (value: number, low: number, high: number) => Math.round(Math.min(high, Math.max(low, value)));

export class Boxes {
  readonly layer = element("div", "boxes");
  private readonly placed = new Map<HTMLElement, Rect>();

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly onChange: (removed: boolean) => void,
  ) {
    this.layer.addEventListener("pointerdown", (event) => {
      let box: HTMLElement | undefined;
      this.drag(event, (from, to) => {
        box ??= this.create();
        this.place(box, this.between(from, to));
      });
    });
  }

  get rects(): Rect[] {
    return [...this.placed.values()];
  }

  addInMiddle() {
    const { width, height } = this;
    this.place(
      this.create(),
      this.between({ x: width * 0.4, y: height * 0.4 }, { x: width * 0.6, y: height * 0.6 }),
    );
  }

  clear() {
    for (const box of this.placed.keys()) this.remove(box);
  }

  private between(a: Point, b: Point): Rect {
    const x = clamp(Math.min(a.x, b.x), 0, this.width - 1);
    const y = clamp(Math.min(a.y, b.y), 0, this.height - 1);
    const right = clamp(Math.max(a.x, b.x), x + 1, this.width);
    const bottom = clamp(Math.max(a.y, b.y), y + 1, this.height);
    return { x, y, width: right - x, height: bottom - y };
  }

  private shifted(rect: Rect, by: Point, resize: boolean): Rect {
    if (resize) return this.between(rect, { x: rect.x + rect.width + by.x, y: rect.y + rect.height + by.y });
    const x = clamp(rect.x + by.x, 0, this.width - rect.width);
    return { ...rect, x, y: clamp(rect.y + by.y, 0, this.height - rect.height) };
  }

  /** Follows the pointer until it is lifted. */
  private drag(down: PointerEvent, moved: (from: Point, to: Point) => void) {
    down.stopPropagation();
    if (down.button !== 0 || !down.isPrimary) return;
    down.preventDefault();
    const at = ({ clientX, clientY }: PointerEvent) => {
      const { left, top, width, height } = this.layer.getBoundingClientRect();
      return { x: ((clientX - left) / width) * this.width, y: ((clientY - top) / height) * this.height };
    };
    const from = at(down);
    const lifted = new AbortController();
    let dragging = false;
    const follow = (event: PointerEvent) => {
      if (event.pointerId !== down.pointerId) return;
      dragging ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= LEAST_DRAG;
      if (dragging) moved(from, at(event));
    };
    addEventListener("pointermove", follow, { signal: lifted.signal });
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => lifted.abort(), { signal: lifted.signal });
  }

  private create(): HTMLElement {
    const cross = button("×", "cross", () => this.remove(box));
    cross.setAttribute("aria-label", "Remove this box");
    cross.addEventListener("pointerdown", (event) => event.stopPropagation());
    const corner = element("span", "corner");
    const box = element("div", "box", cross, corner);
    box.tabIndex = 0;
    box.setAttribute("role", "group");
    box.setAttribute("aria-describedby", "box-keys");
    box.addEventListener("pointerdown", (event) => {
      const start = this.placed.get(box);
      if (!start) return;
      box.focus({ preventScroll: true });
      const resize = event.target === corner;
      this.drag(event, (from, to) =>
        this.place(box, this.shifted(start, { x: to.x - from.x, y: to.y - from.y }, resize)),
      );
    });
    box.addEventListener("keydown", (event) => {
      const [rect, arrow] = [this.placed.get(box), ARROWS[event.key]];
      const step = Math.ceil(Math.max(this.width, this.height) / 100);
      if (rect && arrow)
        this.place(box, this.shifted(rect, { x: arrow.x * step, y: arrow.y * step }, event.shiftKey));
      else if (event.key === "Delete" || event.key === "Backspace") this.remove(box);
      else return;
      event.preventDefault();
    });
    this.layer.append(box);
    box.focus({ preventScroll: true });
    return box;
  }

  private place(box: HTMLElement, rect: Rect) {
    this.placed.set(box, rect);
    const across = (pixels: number) => `${(pixels / this.width) * 100}%`;
    const down = (pixels: number) => `${(pixels / this.height) * 100}%`;
    Object.assign(box.style, {
      left: across(rect.x),
      top: down(rect.y),
      width: across(rect.width),
      height: down(rect.height),
    });
    box.setAttribute("aria-label", `Box of ${rect.width} × ${rect.height} pixels at ${rect.x}, ${rect.y}`);
    this.onChange(false);
  }

  private remove(box: HTMLElement) {
    this.placed.delete(box);
    box.remove();
    this.onChange(true);
  }
}
