// The photos that are to be hidden, and their boxes. It keeps their files and no pixels, so a shoot of any size fits.
import { element } from "./dom";
import type { Box, Covered, Look, Notice, Picture, Refusal } from "./engine";
import type { Chosen } from "./worker";

export interface Photo {
  readonly chosen: Chosen;
  readonly thumbnail: HTMLCanvasElement;
  /** Those that the thumbnail shows. */
  thumbnailBoxes?: Box[];
  picture?: Picture;
  /** Why it cannot be read or searched. */
  refusal?: Refusal;
  /** It has been read, and has its thumbnail. */
  surveyed?: boolean;
  /** Of a search that is running, from 0 to 1. */
  progress?: number;
  /** By a search that is over. */
  facesFound?: number;
  /** The box file that it was last looked up in, and what that said. */
  lookedUp?: { boxFile: Chosen; path?: string; notices: Notice[]; misfit?: Refusal };
  boxes: Box[];
  /** Its earlier boxes, the latest last. */
  history: Box[][];
  /** A person has chosen that it shows as it is while it has no box. */
  passes: boolean;
  covered?: Covered;
}

export const shoot = {
  photos: [] as Photo[],
  current: undefined as Photo | undefined,
  boxFile: undefined as Chosen | undefined,
  findsFaces: false,
  look: { form: "veiled", paint: "frosted" } as Look,
};

/** An "edit" changes what would be saved, and a "status" only what is known of it. Without a photo, it is of all. */
type Listener = (kind: "edit" | "status", photo?: Photo) => void;
const listeners: Listener[] = [];
export const onChange = (listener: Listener) => listeners.push(listener);
export const changed: Listener = (kind, photo) => {
  for (const listener of listeners) listener(kind, photo);
};

let filesChosen = 0;
export const chosenOf = (file: File): Chosen => ({ file, number: ++filesChosen });

export function addPhotos(files: File[]) {
  const added = files.map((file) => {
    const thumbnail = Object.assign(element("canvas", ""), { width: 0, height: 0 });
    return { chosen: chosenOf(file), thumbnail, boxes: [], history: [], passes: false };
  });
  shoot.photos.push(...added);
  shoot.current = added[0] ?? shoot.current;
  changed("edit");
}

export function removePhotos(photos: Photo[]) {
  const place = shoot.photos.indexOf(shoot.current as Photo);
  shoot.photos = shoot.photos.filter((photo) => !photos.includes(photo));
  shoot.current = shoot.photos[place] ?? shoot.photos.at(-1);
  if (!shoot.current) shoot.boxFile = undefined;
  changed("edit");
}

export function show(photo: Photo | undefined) {
  if (!photo || photo === shoot.current) return;
  // The editor keeps the thumbnail up to date, but may not have got to it.
  const left = shoot.current;
  if (left && left.thumbnailBoxes !== left.boxes) left.surveyed = false;
  shoot.current = photo;
  changed("status");
}

export const showNeighbour = (by: number) =>
  show(shoot.photos[shoot.photos.indexOf(shoot.current as Photo) + by]);

/** A step that can be undone starts here. */
export const remember = (photo: Photo) => photo.history.push(photo.boxes);

export function setBoxes(photo: Photo, boxes: Box[]) {
  photo.boxes = boxes;
  photo.covered = undefined;
  changed("edit", photo);
}

export function undo(photo: Photo) {
  const earlier = photo.history.pop();
  if (earlier) setBoxes(photo, earlier);
}

export const lastNumber = ({ boxes, history }: Photo) =>
  [boxes, ...history].flat().reduce((last, box) => Math.max(last, box.number), 0);

/** Undoing what was drawn meanwhile does not take them away. */
export function addFound(photo: Photo, faces: Box[]) {
  const last = lastNumber(photo);
  const found = faces.map((face) => ({ ...face, number: face.number + last }));
  photo.facesFound = found.length;
  photo.history = photo.history.map((boxes) => [...boxes, ...found]);
  setBoxes(photo, [...photo.boxes, ...found]);
}

export const isKept = (photo: Photo, box: Box) =>
  box.keep || photo.covered?.kept.includes(box.number) || false;

export const awaitsBoxFile = (photo: Photo) => shoot.boxFile && photo.lookedUp?.boxFile !== shoot.boxFile;
export const awaitsSearch = (photo: Photo) =>
  shoot.findsFaces && photo.facesFound === undefined && photo.lookedUp?.path === undefined;
/** Its boxes are not all there yet. */
export const isPending = (photo: Photo) =>
  !photo.refusal && Boolean(!photo.surveyed || awaitsBoxFile(photo) || awaitsSearch(photo));

/** Why it would be left out of what is saved. */
export const obstacleOf = (photo: Photo) => photo.refusal ?? photo.lookedUp?.misfit;
