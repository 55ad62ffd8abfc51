// The calls that ../engine/module.cpp exports, and their values.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Refusal {
  code:
    | "not-encrypted"
    | "not-a-picture"
    | "unsupported"
    | "heif"
    | "stripped"
    | "wrong-key"
    | "damaged"
    | "newer-format"
    | "chaos-refused"
    | "bad-argument"
    | "limit-exceeded"
    | "too-large"
    | "failed";
  /** The engine's own words, or none. */
  message: string;
  salvageable?: boolean;
}

export type Outcome<Value> = { value: Value } | { refusal: Refusal };

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A passphrase, or the contents of a key file. */
export type KeyText = string | Bytes;

/** What anyone can read without a key. None of it is verified. */
export interface Facts {
  form: "exact" | "robust" | "veiled";
  /** The format's slot codes. */
  slots: number[];
  layers: number;
  /** The original, where the file tells of it. */
  picture?: { width: number; height: number; coveredShare: number };
  sidecar?: boolean;
  /** It has the shape of a packed file. */
  packed?: boolean;
  broken?: boolean;
  pixels?: ImageData;
}

export interface OpenOptions {
  context: string;
  salvage: boolean;
  allowChaos: boolean;
}

export interface Opened {
  bytes: Bytes;
  /** What its sender called a restored file. A picture that was written here has its extension alone. */
  name: string;
  /** Whether the bytes are those that were sealed, and not pixels in a new file. */
  identical?: boolean;
  layersLeft: number;
  /** What the new file's format has no place for. */
  omitted?: string[];
  /** Present after salvage met damage. */
  damage?: { lostShare: number; metadataLost: boolean };
  /** The picture that shows is not the one that was sealed with the original. */
  shownChanged?: boolean;
  pixels?: ImageData;
}

/** The blocks of a lossy file, which only the engine reads. */
export type Grid = number[];

export interface Photo {
  width: number;
  height: number;
  grid: Grid;
  exactFormat: "PNG" | "TIFF";
  /** A browser has decoded it, which is not bit for bit. */
  byBrowser: boolean;
  /** Traces of a covered part can stay in the rest. */
  predicted: boolean;
  xmpAsksForTurn: boolean;
  pixels: ImageData;
}

export interface HideOptions {
  form: "veiled" | "exact";
  /** None hides the whole picture. */
  boxes: Rect[];
  keys: KeyText[];
  name: string;
  paint: "smooth" | "solid" | "noise";
}

export interface Hidden {
  bytes: Bytes;
  extension: string;
  /** What the source holds, and the result does not. */
  leftOut: string[];
}

/** `decoded` is the browser's reading of a file that the engine has refused as "heif". */
export interface Engine {
  examine(file: Bytes): Outcome<Facts>;
  useKeys(keys: KeyText[]): Outcome<undefined>;
  open(file: Bytes, sidecar: Bytes | undefined, options: OpenOptions): Outcome<Opened>;
  load(file: Bytes, decoded?: ImageData): Outcome<Photo>;
  snap(boxes: Rect[], width: number, height: number, grid: Grid): Outcome<Rect[]>;
  hide(file: Bytes, options: HideOptions, decoded?: ImageData): Outcome<Hidden>;
  /** For each key in a file, the line with which others encrypt for it. A plain key has none. */
  recipientsIn(keyFile: Bytes): Outcome<string[]>;
  makeKeyFile(): Outcome<Bytes>;
  makePassphrase(): Outcome<string>;
  isWeak(passphrase: string): Outcome<boolean>;
}

export interface EngineSettings {
  wasmBinary: ArrayBuffer;
  /** Called with the likely time before a passphrase's key is derived, and with nothing afterwards. */
  onDerivation(milliseconds?: number): void;
}

export default function createEngine(settings: EngineSettings): Promise<Engine>;
