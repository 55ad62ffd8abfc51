// A call that the engine or the page has refused, and how that is said.
import type { Refusal } from "./engine";

export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

/** A failed allocation is a RangeError. */
export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refused) return error.refusal;
  return error instanceof RangeError
    ? { code: "too-large", message: "" }
    : { code: "failed", message: String(error) };
}

export function refuse(message: string): never {
  throw new Refused({ code: "bad-argument", message });
}

const WORDS: Record<Refusal["code"], [heading: string, advice: string]> = {
  "not-encrypted": [
    "Nothing hidden was found",
    "Messengers, web sites and copying a picture strip its hidden part. Ask for it as a file or document.",
  ],
  "not-a-picture": ["This is not a picture", "For a video, use the chaoscrypt-video program."],
  unsupported: ["This picture cannot be read", ""],
  heif: [
    "This browser cannot read this HEIC or AVIF photo",
    "Safari reads both. Or export the photo as JPEG, and choose that.",
  ],
  stripped: ["Its sealed part is missing", "A sidecar opens here with its picture or alone."],
  "wrong-key": ["That does not open it", ""],
  damaged: ["This file was changed or damaged", ""],
  "newer-format": ["This needs a newer page", ""],
  "chaos-refused": ["This picture is not secret", ""],
  "bad-argument": ["That cannot be used", ""],
  misfit: ["The box file does not fit", ""],
  "limit-exceeded": ["This is past a limit", ""],
  "too-large": ["This is too large for the browser", "Use the chaoscrypt program on a computer."],
  failed: ["Something went wrong", ""],
};

/** A remedy says more than the code does. The other remedies are buttons. */
const REMEDIES: Partial<
  Record<NonNullable<Refusal["remedy"]>, [heading: string | undefined, advice: string]>
> = {
  "stronger-passphrase": ["That passphrase is easy to guess", "“Suggest one” chooses them for you."],
  "open-sidecar-alone": ["This picture and its sidecar do not match", ""],
  "hide-as-file": [undefined, "The chaoscrypt program can hide a file of any kind, with --as-file."],
  "veil-instead": [undefined, "Save it veiled, which keeps the whole file."],
};

/** A heading, then the engine's explanation as a sentence and any advice. */
export function explain({ code, message, remedy }: Refusal): [heading: string, text: string] {
  const [usualHeading, usualAdvice] = WORDS[code];
  const [heading = usualHeading, wayOut = ""] = REMEDIES[remedy ?? ""] ?? [];
  const advice = `${usualAdvice} ${wayOut}`.trim();
  return [heading, `${message.charAt(0).toUpperCase()}${message.slice(1)} ${advice}`.trim()];
}
