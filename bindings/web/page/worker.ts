// Runs the engine away from the page's thread. Every call takes the files that it needs, so a worker can be
// ended at any time.

import type { Grid, Outcome, Rect, Refusal } from "./engine";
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
async function withPhoto<Value>(file: Blob, call: (bytes: Bytes, decoded?: ImageData) => Outcome<Value>) {
  const bytes = await read(file);
  const outcome = call(bytes, undefined);
  const bitmap = "refusal" in outcome && outcome.refusal.code === "heif" && (await decodeInBrowser(file));
  if (!bitmap) return take(outcome);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  if (!canvas) throw new RangeError();
  canvas.drawImage(bitmap, 0, 0);
  return take(call(bytes, canvas.getImageData(0, 0, bitmap.width, bitmap.height)));
}

const calls = {
  examine: async (file: Blob) => take(engine.examine(await read(file))),
  useKeys: (keys: KeyText[]) => take(engine.useKeys(keys)),
  open: async (file: Blob, sidecar: Blob | undefined, options: OpenOptions) =>
    take(engine.open(await read(file), sidecar && (await read(sidecar)), options)),
  load: (file: Blob) => withPhoto(file, engine.load),
  snap: (boxes: Rect[], width: number, height: number, grid: Grid) =>
    take(engine.snap(boxes, width, height, grid)),
  hide: (file: Blob, options: HideOptions) =>
    withPhoto(file, (bytes, decoded) => engine.hide(bytes, options, decoded)),
  /** The browser's decoders are quicker, and the engine's know TIFF. Nothing for a file that is no picture. */
  async preview(file: Blob): Promise<ImageBitmap | ImageData | undefined> {
    const bitmap = await decodeInBrowser(file);
    if (bitmap) return bitmap;
    const outcome = engine.load(await read(file), undefined);
    return "value" in outcome ? outcome.value.pixels : undefined;
  },
  recipientsIn: async (keyFile: Blob) => take(engine.recipientsIn(await read(keyFile))),
  makeKeyFile: () => take(engine.makeKeyFile()),
  makePassphrase: () => take(engine.makePassphrase()),
  isWeak: (passphrase: string) => take(engine.isWeak(passphrase)),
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

addEventListener("message", async ({ data: { id, name, args } }: MessageEvent<Request>) => {
  try {
    await started;
    const value: unknown = await Reflect.apply(calls[name], calls, args);
    reply({ id, value }, value instanceof ImageBitmap ? [value] : []);
  } catch (error) {
    reply({ id, refusal: refusalOf(error) });
  }
});
