// Hides the photos of the shoot, and makes the card from which they are saved.
import { element, figure, note, problem, saveButton } from "./dom";
import type { HideOptions, Notice, Refusal } from "./engine";
import { notesOn } from "./notices";
import { attempt } from "./runner";
import { obstacleOf, type Photo } from "./shoot";
import { countText, derivedName, namesText } from "./wording";
import { call, previewOf, showProgress } from "./work";
import { archivesOf, type Member } from "./zip";

type Settings = Omit<HideOptions, "boxes" | "passes">;

async function hide({ chosen, boxes, passes }: Photo, settings: Settings) {
  const { bytes, extension, notices, ofBoxes } = await call("hide", chosen, { ...settings, boxes, passes });
  return {
    name: derivedName(chosen.file.name, "hidden", extension),
    contents: new Blob([bytes]),
    notices,
    ofBoxes,
  };
}

function card(title: string, parts: HTMLElement[], buttons: HTMLElement[]) {
  const advice = note(
    "good",
    "Send it as a file or document",
    "A messenger or site that treats it as a photo strips or spoils what is hidden.",
  );
  const heading = element("header", "", element("h3", "", title));
  const ending = buttons.length > 0 ? [advice, element("div", "actions", ...buttons)] : [];
  return element("article", "card", heading, ...parts, ...ending);
}

export async function hideOne(photo: Photo, settings: Settings, onSaved: () => void) {
  const { name, contents, notices } = await hide(photo, settings);
  const picture = await previewOf(contents);
  const pictures = element(
    "div",
    "pictures",
    ...(typeof picture === "object" ? [figure(picture, "What everyone sees")] : []),
  );
  return card(name, [pictures, ...notesOn(notices)], [saveButton(contents, name, onSaved)]);
}

/** Each note once, with the names of the photos that it is about. */
class Notes {
  private readonly byText = new Map<string, { made: HTMLElement; names: string[] }>();

  add({ chosen }: Photo, refusal: Refusal | undefined, notices: Notice[]) {
    for (const made of [...problem(refusal), ...notesOn(notices)]) {
      const same = this.byText.get(made.textContent) ?? { made, names: [] };
      same.names.push(chosen.file.name);
      this.byText.set(made.textContent, same);
    }
  }

  /** The gravest come first. Good news names nobody. */
  all() {
    const notes = [...this.byText.values()].map(({ made, names }) => {
      const lead = made.matches(".problem") ? "Left out: " : "";
      if (!made.matches(".good")) made.append(element("small", "", lead + namesText(names)));
      return made;
    });
    return [".problem", ".warning", ".good"].flatMap((kind) => notes.filter((made) => made.matches(kind)));
  }
}

export async function hideAll(photos: Photo[], settings: Settings, onSaved: () => void) {
  const members: Member[] = [];
  const notes = new Notes();
  for (const [done, photo] of photos.entries()) {
    showProgress(`Hiding photo ${done + 1} of ${photos.length}…`, done / photos.length);
    const refusal =
      obstacleOf(photo) ??
      (await attempt(async () => {
        const { name, contents, notices, ofBoxes } = await hide(photo, settings);
        members.push({ name, contents, checksum: await call("checksum", contents) });
        notes.add(photo, undefined, [...ofBoxes, ...notices]);
      }));
    notes.add(photo, refusal, []);
  }
  const buttons = archivesOf(members, "hidden-photos").map((zip) => saveButton(zip, zip.name, onSaved));
  const count = countText(photos.length, "photo");
  const title =
    members.length === photos.length
      ? `All ${count} are ready`
      : `${members.length} of ${count} can be saved`;
  return card(title, notes.all(), buttons);
}
