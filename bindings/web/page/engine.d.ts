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
    | "misfit"
    | "limit-exceeded"
    | "too-large"
    | "failed";
  /** The engine's own words, or none. */
  message: string;
  /** The way out, where the page has one. */
  remedy?:
    | ""
    | "salvage"
    | "allow-chaos"
    | "open-sidecar-alone"
    | "stronger-passphrase"
    | "hide-as-file"
    | "veil-instead";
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
  sidecar: boolean;
  /** It has the shape of a packed file. */
  packed?: boolean;
  broken: boolean;
  pixels?: ImageData;
}

export interface OpenOptions {
  context: string;
  salvage: boolean;
  allowChaos: boolean;
}

/** As libs/job/picture/notice.hpp names and describes them. */
export interface Notice {
  name: string;
  parts: string[];
  number: number;
}

/** A file that the job has written and checked. */
export interface Saved {
  bytes: Bytes;
  /** With its dot, or empty. */
  extension: string;
  notices: Notice[];
}

/** What salvage could not vouch for. */
export interface Damage {
  lostShare: number;
  /** Of a veiled original. */
  lostBytes: { first: number; last: number }[];
  metadataLost: boolean;
}

export interface Opened extends Saved {
  /** Present if the bytes are those that were sealed, and not pixels in a new file. It can be empty. */
  sendersName?: string;
  /** The result is encrypted itself. */
  layered: boolean;
  damage?: Damage;
  pixels?: ImageData;
}

export interface Picture {
  width: number;
  height: number;
  /** Of its file. */
  sha256: string;
  veiledFormat: "JPEG" | "PNG";
  exactFormat: "PNG" | "TIFF";
  /** A browser has decoded it, which is not bit for bit. */
  byBrowser: boolean;
}

/** As in a box file. */
export interface Box extends Rect {
  number: number;
  label?: string;
  /** None for a box that a person drew. */
  score?: number;
  shape?: "oval";
  /** What is hidden with it on each side, in percent of its size. */
  margin?: number;
  keep?: boolean;
}

/** A picture's part of a box file. */
export interface Entry {
  path: string;
  boxes: Box[];
}

export interface Look {
  form: "veiled" | "exact";
  paint: "frosted" | "tinted" | "smooth" | "solid" | "noise";
}

export interface Choice extends Look {
  boxes: Box[];
  /** Without a box, nothing is hidden. Otherwise the whole picture would be. */
  passes: boolean;
}

export interface RenderOptions extends Choice {
  /** The pixels are left unpainted. */
  bare: boolean;
  /** They are this many times fewer along each side. */
  step: number;
}

/** What a choice comes to, once its boxes have grown. */
export interface Covered {
  share: number;
  /** The numbers of the boxes that stay visible. A found one does too if a kept one is drawn around it. */
  kept: number[];
  notices: Notice[];
}

export interface HideOptions extends Choice {
  quality: number;
  /** Their names, with commas between them. */
  publicFields: string;
}

export interface Engine {
  examine(file: Bytes): Outcome<Facts>;
  useKeys(keys: KeyText[]): Outcome<undefined>;
  open(file: Bytes, sidecar: Bytes | undefined, options: OpenOptions): Outcome<Opened>;
  /**
   * Keeps a photo for the next five calls, until it is hidden. `decoded` is the browser's reading of a file that
   * the engine has refused as "heif".
   */
  load(file: Bytes, name: string, decoded: ImageData | undefined): Outcome<undefined>;
  describe(): Outcome<Picture>;
  render(options: RenderOptions): Outcome<{ pixels: ImageData; covered: Covered }>;
  findFaces(model: Bytes): Outcome<Box[]>;
  /** Nothing if the box file has no entry for it. One that does not fit it is refused. */
  boxesInFile(nameIsShared: boolean): Outcome<(Entry & { notices: Notice[] }) | undefined>;
  hide(options: HideOptions): Outcome<Saved & { ofBoxes: Notice[] }>;
  useSealingKeys(keys: KeyText[]): Outcome<undefined>;
  /** Gives the number of its entries. */
  useBoxFile(file: Bytes, name: string): Outcome<number>;
  boxFileText(pictures: (Entry & Picture)[]): Outcome<string>;
  /** The CRC-32 that a ZIP file asks for. */
  checksum(bytes: Bytes): Outcome<number>;
  preview(file: Bytes): Outcome<ImageData>;
  /** For each key in a file, the line with which others encrypt for it. A plain key has none. */
  recipientsIn(keyFile: Bytes): Outcome<string[]>;
  makeKeyFile(): Outcome<Bytes>;
  makePassphrase(): Outcome<string>;
}

export interface EngineSettings {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  /** Called during a search, with the share that is done. */
  onProgress(share: number): void;
  /** Called with the likely time before a passphrase's key is derived, and with nothing afterwards. */
  onDerivation(milliseconds?: number): void;
}

export default function createEngine(settings: EngineSettings): Promise<Engine>;
