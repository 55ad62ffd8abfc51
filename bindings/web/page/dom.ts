// The few things that the page does to its document. Text from a file only ever becomes a text node.
import type { Refusal } from "./engine";
import { explain } from "./refusal";
import { sizeText } from "./wording";

export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page lacks #${id}.`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(text: string, className: string, action: () => unknown) {
  const made = element("button", className, text);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

export function note(kind: "problem" | "warning" | "good", heading: string, text: string) {
  const made = element("div", `note ${kind}`, element("strong", "", heading), element("p", "", text));
  made.setAttribute("role", kind === "problem" ? "alert" : "status");
  return made;
}

/** Nothing without a refusal. */
export function problem(refusal: Refusal | undefined): HTMLElement[] {
  if (!refusal) return [];
  const made = note("problem", ...explain(refusal));
  made.dataset.code = refusal.code;
  return [made];
}

export type Picture = ImageBitmap | ImageData;

export function canvasOf(picture: Picture, description: string) {
  const canvas = element("canvas", "");
  const scale =
    picture instanceof ImageData ? 1 : Math.min(1, 1280 / Math.max(picture.width, picture.height));
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", description);
  if (picture instanceof ImageData) {
    canvas.getContext("2d")?.putImageData(picture, 0, 0);
  } else {
    canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
    picture.close();
  }
  return canvas;
}

export function figure(picture: Picture, caption: string) {
  return element("figure", "", canvasOf(picture, caption), element("figcaption", "", caption));
}

/** Without a type, so that no browser opens it as a page. */
export function save(contents: BlobPart, name: string) {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function saveButton(contents: Blob, name: string, onSaved?: () => void) {
  return button(`Save ${name} (${sizeText(contents.size)})`, "primary", () => {
    save(contents, name);
    onSaved?.();
  });
}

export function onPicked(id: string, take: (files: File[]) => unknown) {
  const input = byId(id, HTMLInputElement);
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    take(files);
  });
}
