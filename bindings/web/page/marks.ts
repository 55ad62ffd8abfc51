// What the strip says of each photo, so that none that needs a look is passed over.
import { isKept, isPending, obstacleOf, type Photo } from "./shoot";

export interface Mark {
  kind: "pending" | "fine" | "doubt" | "fault";
  text: string;
}

export function markOf(photo: Photo): Mark {
  if (obstacleOf(photo))
    return { kind: "fault", text: photo.refusal ? "Cannot be used" : "Boxes do not fit" };
  if (isPending(photo))
    return { kind: "pending", text: photo.progress === undefined ? "Waiting" : "Searching" };
  if (photo.boxes.length === 0) {
    if (photo.passes) return { kind: "fine", text: "Left visible" };
    return { kind: "doubt", text: photo.facesFound === 0 ? "Nothing found" : "No boxes" };
  }
  const kept = photo.boxes.filter((box) => isKept(photo, box)).length;
  const hidden = photo.boxes.length - kept;
  if (photo.covered?.notices.some(({ name }) => name === "kept-is-cut"))
    return { kind: "doubt", text: "Kept in part" };
  const counts = [hidden > 0 && `${hidden} hidden`, kept > 0 && `${kept} kept`];
  return { kind: "fine", text: counts.filter(Boolean).join(", ") };
}

export const needsLook = (photo: Photo) => ["doubt", "fault"].includes(markOf(photo).kind);
