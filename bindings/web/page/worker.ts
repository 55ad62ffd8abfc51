// Runs the engine away from the page's thread. Every call takes the files that it needs, so a worker can be
// ended at any time.

import type { Outcome, Rect, Refusal } from "./engine";
import createEngine, {
  type Bytes,
  type Engine,
  type HideOptions,
  type KeyText,
  type OpenOptions,
} from "./engine";
import { Refused, refusalOf } from "./refusal";

const MAX_FILE_BYTES = 500e6;

/** The engine's WebAssembly, gzipped. */
declare const ENGINE_BASE64: string;

let engine: Engine;

const started = (async () => {
  const text = atob(ENGINE_BASE64);
  const packed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const wasm = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  engine = await createEngine({
    wasmBinary: await new Response(wasm).arrayBuffer(),
    onDerivation: (milliseconds) => reply({ deriving: milliseconds }),
  });
})();

function take<Value>(outcome: Outcome<Value>): Value {
  if ("refusal" in outcome) throw new Refused(outcome.refusal);
  return outcome.value;
}

async function read(file: Blob): Promise<Bytes> {
  if (file.size > MAX_FILE_BYTES)
    throw new Refused({
      code: "too-large",
      message: `This page takes files of up to ${MAX_FILE_BYTES / 1e6} MB.`,
    });
  return new Uint8Array(await file.arrayBuffer());
}

/** Under this type a browser tells raster formats by their contents, and never takes the file for SVG. */
function decodeInBrowser(file: Blob): Promise<ImageBitmap | undefined> {
  return createImageBitmap(new Blob([file], { type: "image/png" })).catch(() => undefined);
}

/** The page has no codec for HEIC and AVIF, so it borrows the browser's. */
async function decodeHeif(file: Blob): Promise<ImageData> {
  const bitmap = await decodeInBrowser(file);
  if (!bitmap) throw new Refused({ code: "heif", message: "" });
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  if (!canvas) throw new RangeError();
  canvas.drawImage(bitmap, 0, 0);
  return canvas.getImageData(0, 0, bitmap.width, bitmap.height);
}

/** A file arrives as a new object with every call, so its number tells whether the engine has it already. */
export type Chosen = { file: File; number: number };

let loaded: number | undefined;

async function withPhoto<Value>({ file, number }: Chosen, call: () => Outcome<Value>) {
  if (loaded !== number) {
    loaded = undefined;
    const bytes = await read(file);
    const outcome = engine.load(bytes, file.name, undefined);
    const isHeif = "refusal" in outcome && outcome.refusal.code === "heif";
    take(isHeif ? engine.load(bytes, file.name, await decodeHeif(file)) : outcome);
    loaded = number;
  }
  return take(call());
}

const calls = {
  examine: async (file: Blob) => take(engine.examine(await read(file))),
  useKeys: (keys: KeyText[]) => take(engine.useKeys(keys)),
  open: async (file: Blob, sidecar: Blob | undefined, options: OpenOptions) =>
    take(engine.open(await read(file), sidecar && (await read(sidecar)), options)),
  describe: (photo: Chosen) => withPhoto(photo, () => engine.describe()),
  cover: (photo: Chosen, boxes: Rect[]) => withPhoto(photo, () => engine.cover(boxes)),
  hide: (photo: Chosen, options: HideOptions) =>
    withPhoto(photo, () => engine.hide(options)).finally(() => {
      loaded = undefined;
    }),
  /** The browser's decoders are quicker, and the engine's know TIFF. Nothing for a file that is no picture. */
  async preview(file: Blob): Promise<ImageBitmap | ImageData | undefined> {
    const bitmap = await decodeInBrowser(file);
    if (bitmap) return bitmap;
    const outcome = engine.preview(await read(file));
    return "value" in outcome ? outcome.value : undefined;
  },
  recipientsIn: async (keyFile: Blob) => take(engine.recipientsIn(await read(keyFile))),
  makeKeyFile: () => take(engine.makeKeyFile()),
  makePassphrase: () => take(engine.makePassphrase()),
};

export type Calls = typeof calls;
export type Request = { id: number; name: keyof Calls; args: unknown[] };
export type Reply =
  | { id: number; value: unknown }
  | { id: number; refusal: Refusal }
  | { deriving: number | undefined };

function reply(message: Reply, transfer: Transferable[] = []) {
  postMessage(message, { transfer });
}

async function answer({ id, name, args }: Request) {
  try {
    await started;
    const value: unknown = await Reflect.apply(calls[name], calls, args);
    reply({ id, value }, value instanceof ImageBitmap ? [value] : []);
  } catch (error) {
    reply({ id, refusal: refusalOf(error) });
  }
}

// In turn, since the engine holds one photo.
let answered = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  answered = answered.then(() => answer(data));
});
