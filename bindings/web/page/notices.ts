// The page's words for the job's notices, and for what salvage could not restore.
import { note } from "./dom";
import type { Damage, Notice } from "./engine";
import { countText, listText, shareText } from "./wording";

type Words = Parameters<typeof note>;

function wordsFor({ name, parts, number }: Notice): Words {
  switch (name) {
    case "kept-is-cut":
      return [
        "warning",
        "A kept part overlaps a hidden one",
        "Where they overlap, it is hidden. To show more, move or shrink the hidden box.",
      ];
    case "box-clipped":
      return ["warning", "A box was cut to fit", `In the box file, ${parts[0]} reaches beyond ${parts[1]}.`];
    case "all-hidden":
      return ["warning", "Hidden whole", "A photo without a box is covered completely."];
    case "nothing-hidden":
      return ["warning", "Left visible", "As you chose, nothing is painted over."];
    case "veiled-again":
      return [
        "warning",
        "This photo was veiled already",
        "What it hid stays painted. To change who shows, open it first and hide the restored original.",
      ];
    case "xmp-asks-for-turn":
      return [
        "warning",
        "This photo may show turned elsewhere",
        "Only its XMP asks for a turn, which few viewers heed.",
      ];
    case "faint-traces":
      return [
        "warning",
        "Traces can remain",
        "In this photo’s format, faint traces of a hidden part remain in the rest. Where that matters, hide the whole picture.",
      ];
    case "carries-original":
      return [
        "good",
        "The original is sealed inside",
        "Saving this picture in an editor, or stripping its metadata, removes the original.",
      ];
    case "seals-source":
      return [
        "good",
        "The whole file is sealed too",
        `The photo also holds ${listText(parts)}. Opening it gives the identical file back.`,
      ];
    case "came-lossy":
      return ["warning", "Not the exact original", "The hidden part is the sender’s compressed copy of it."];
    case "layers-left":
      return [
        "warning",
        countText(number, "more layer remains", "more layers remain"),
        "The next one may have another key.",
      ];
    case "shown-changed":
      return [
        "warning",
        "What shows was changed",
        "It was edited or cut short, or belongs to another original. The restored file is the one that was sealed.",
      ];
    case "no-place-for":
      return ["warning", "Keep the encrypted file", `The saved picture has no place for ${listText(parts)}.`];
    case "senders-name":
      return [
        "warning",
        "It is saved under another extension",
        "The one that its sender gave it does not fit its contents, or is not a plain one.",
      ];
    default:
      // The others come of options that the page does not have.
      return ["warning", name, listText(parts)];
  }
}

export function notesOn(notices: Notice[]): HTMLElement[] {
  // The boxes themselves show which are kept.
  return notices
    .filter(({ name }) => name !== "kept")
    .map((notice) => {
      const made = note(...wordsFor(notice));
      made.dataset.notice = notice.name;
      return made;
    });
}

export function noteOnHeif(): HTMLElement {
  return note(
    "warning",
    "This browser cannot show the photo",
    "It is a HEIC or AVIF file, which this browser has no decoder for. It is restored all the same: save it, and open it in your photo program.",
  );
}

const MOST_RANGES = 8;

export function noteOnDamage({ lostShare, lostBytes, metadataLost }: Damage): HTMLElement {
  const ranges = lostBytes.slice(0, MOST_RANGES).map(({ first, last }) => `${first}–${last}`);
  if (lostBytes.length > MOST_RANGES) ranges.push(countText(lostBytes.length - MOST_RANGES, "more run"));
  let text = "It was changed or cut short, but all that was hidden verifies.";
  if (ranges.length > 0) text = `The original’s bytes ${listText(ranges)} did not verify, and are blank.`;
  else if (lostShare > 0) text = `${shareText(lostShare)} of the pixels did not verify, and are blank.`;
  return note("warning", "Salvaged", metadataLost ? `${text} Its metadata is lost.` : text);
}
