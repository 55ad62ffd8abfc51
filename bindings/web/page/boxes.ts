// The boxes of the photo that shows. Each has an outline on the photo, and below it a button that shows who is
// under the paint and takes the keyboard.
import { button, byId, element } from "./dom";
import type { Box, Rect } from "./engine";
import { ARROWS, between, centreOf, moved, outlineOf, type Size } from "./geometry";
import { isKept, lastNumber, type Photo, remember, setBoxes } from "./shoot";
import { frame, reveal } from "./zoom";

const layer = byId("outlines", HTMLElement);
const row = byId("chips", HTMLElement);
const removeButton = byId("remove-box", HTMLButtonElement);

/** With it, an oval holds all of the rectangle that was dragged. */
const OVAL_MARGIN = 25;
const CHIP_SIDE = 112;

interface Shown {
  box?: Box;
  outline: HTMLElement;
  chip: HTMLButtonElement;
  crop: HTMLCanvasElement;
  state: HTMLElement;
}

function place(part: HTMLElement, { x, y, width, height }: Rect, whole: Size) {
  const across = (pixels: number) => `${(pixels / whole.width) * 100}%`;
  const down = (pixels: number) => `${(pixels / whole.height) * 100}%`;
  Object.assign(part.style, { left: across(x), top: down(y), width: across(width), height: down(height) });
}

export class Boxes {
  private readonly shown = new Map<number, Shown>();
  private readonly handles = element("div", "handles");
  private selectedNumber: number | undefined;

  /** `bare` is the photo without paint, at any size. */
  constructor(
    readonly photo: Photo,
    readonly size: Size,
    private readonly bare: HTMLCanvasElement,
  ) {
    layer.append(this.handles);
    this.refresh();
  }

  close() {
    if (row.contains(document.activeElement)) frame.focus({ preventScroll: true });
    layer.replaceChildren();
    row.replaceChildren();
    removeButton.disabled = true;
  }

  get selected() {
    return this.photo.boxes.find(({ number }) => number === this.selectedNumber);
  }

  select(box: Box | undefined) {
    this.selectedNumber = box?.number;
    this.refresh();
    const chip = box && this.shown.get(box.number)?.chip;
    (chip ?? frame).focus({ preventScroll: true });
    if (!chip) return;
    const [own, all] = [chip.getBoundingClientRect(), row.getBoundingClientRect()];
    row.scrollBy(Math.min(0, own.left - all.left) + Math.max(0, own.right - all.right), 0);
  }

  add(rect: Rect, isOval: boolean): Box {
    const box: Box = { ...rect, number: lastNumber(this.photo) + 1 };
    if (isOval) Object.assign(box, { shape: "oval", margin: OVAL_MARGIN });
    setBoxes(this.photo, [...this.photo.boxes, box]);
    this.select(box);
    return box;
  }

  update({ number }: Box, change: Partial<Box>) {
    const changed = this.photo.boxes.map((box) => (box.number === number ? { ...box, ...change } : box));
    setBoxes(this.photo, changed);
  }

  toggle(box: Box) {
    remember(this.photo);
    this.update(box, { keep: !box.keep });
  }

  removeSelected() {
    const { selected, photo } = this;
    if (!selected) return;
    remember(photo);
    const others = photo.boxes.filter((box) => box !== selected);
    setBoxes(photo, others);
    this.select(undefined);
  }

  refresh() {
    const { photo, selected } = this;
    for (const [number, { outline, chip }] of this.shown) {
      if (photo.boxes.some((box) => box.number === number)) continue;
      if (chip === document.activeElement) frame.focus({ preventScroll: true });
      outline.remove();
      chip.remove();
      this.shown.delete(number);
    }
    for (const box of photo.boxes) this.draw(box, this.shown.get(box.number) ?? this.create(box));
    this.handles.hidden = removeButton.disabled = !selected;
    if (selected) place(this.handles, selected, this.size);
  }

  private create({ number }: Box): Shown {
    const crop = Object.assign(element("canvas", ""), { width: CHIP_SIDE, height: CHIP_SIDE });
    const [outline, state] = [element("div", "outline"), element("small", "")];
    const choose = () => {
      this.selectedNumber = number;
      this.refresh();
      reveal(outline);
      return this.selected;
    };
    const chip = button("", "chip", () => {
      const box = choose();
      if (box) this.toggle(box);
    });
    chip.append(crop, state);
    chip.setAttribute("aria-describedby", "box-keys");
    chip.addEventListener("focus", () => number !== this.selectedNumber && choose());
    chip.addEventListener("keydown", (event) => this.onKey(event));
    layer.append(outline);
    row.append(chip);
    const shown = { outline, chip, crop, state };
    this.shown.set(number, shown);
    return shown;
  }

  private draw(box: Box, shown: Shown) {
    const { outline, chip, crop, state } = shown;
    const word = isKept(this.photo, box) ? "Kept" : "Hidden";
    for (const part of [outline, chip]) {
      part.classList.toggle("kept", word === "Kept");
      part.classList.toggle("selected", box.number === this.selectedNumber);
    }
    state.textContent = word;
    const what = `${box.label ?? (box.shape ? "oval" : "box")} ${box.number}`;
    chip.setAttribute(
      "aria-label",
      `${word}: ${what}, ${box.width} × ${box.height} pixels at ${box.x}, ${box.y}`,
    );
    chip.title = what;
    if (shown.box === box) return;
    shown.box = box;
    outline.classList.toggle("oval", box.shape === "oval");
    const around = outlineOf(box);
    place(outline, around, this.size);
    const scale = this.bare.width / this.size.width;
    const side = Math.max(around.width, around.height) * scale;
    const { x, y } = centreOf(box);
    const context = crop.getContext("2d");
    context?.clearRect(0, 0, CHIP_SIDE, CHIP_SIDE);
    context?.drawImage(
      this.bare,
      x * scale - side / 2,
      y * scale - side / 2,
      side,
      side,
      0,
      0,
      CHIP_SIDE,
      CHIP_SIDE,
    );
  }

  private onKey(event: KeyboardEvent) {
    const [box, arrow] = [this.selected, ARROWS[event.key]];
    if (box && arrow) {
      // Finer when the photo is zoomed.
      const step = Math.ceil(
        ((Math.max(this.size.width, this.size.height) / 100) *
          Math.min(layer.clientWidth, frame.clientWidth)) /
          layer.clientWidth,
      );
      const by = { x: arrow.x * step, y: arrow.y * step };
      const corner = { x: box.x + box.width + by.x, y: box.y + box.height + by.y };
      if (!event.repeat) remember(this.photo);
      this.update(box, event.shiftKey ? between(box, corner, this.size) : moved(box, by, this.size));
    } else if (event.key === "Delete" || event.key === "Backspace") this.removeSelected();
    else return;
    event.preventDefault();
  }
}
