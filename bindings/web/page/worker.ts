// Runs the engine away from the page's thread. Every call takes the files that it needs, so a worker can be
// ended at any time.

import type {
  Bytes,
  Engine,
  HideOptions,
  KeyText,
  OpenOptions,
  Outcome,
  Refusal,
  RenderOptions,
} from "./engine";
import createEngine from "./engine";
import { Refused, refusalOf } from "./refusal";

const MAX_FILE_BYTES = 500e6;

let engine: Engine;
let lastReport = 0;

function start(module: WebAssembly.Module) {
  return new Promise<void>((resolve, reject) => {
    createEngine({
      instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then(done, reject),
      onDerivation: (milliseconds) => reply({ deriving: milliseconds }),
      onProgress(share) {
        // Each report makes the page draw.
        if (performance.now() - lastReport < 100) return;
        lastReport = performance.now();
        reply({ progress: share });
      },
    }).then((made) => {
      engine = made;
      resolve();
    }, reject);
  });
}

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

let boxFileInUse: number | undefined;

async function useBoxFile({ file, number }: Chosen) {
  const entries = take(engine.useBoxFile(await read(file), file.name));
  boxFileInUse = number;
  return entries;
}

const calls = {
  examine: async (file: Blob) => take(engine.examine(await read(file))),
  useKeys: (keys: KeyText[]) => take(engine.useKeys(keys)),
  open: async (file: Blob, sidecar: Blob | undefined, options: OpenOptions) =>
    take(engine.open(await read(file), sidecar && (await read(sidecar)), options)),
  describe: (photo: Chosen) => withPhoto(photo, () => engine.describe()),
  render: (photo: Chosen, options: RenderOptions) => withPhoto(photo, () => engine.render(options)),
  findFaces: (photo: Chosen, model: Bytes) => withPhoto(photo, () => engine.findFaces(model)),
  useBoxFile,
  async boxesInFile(photo: Chosen, boxFile: Chosen, nameIsShared: boolean) {
    if (boxFileInUse !== boxFile.number) await useBoxFile(boxFile);
    return withPhoto(photo, () => engine.boxesInFile(nameIsShared));
  },
  boxFileText: (...pictures: Parameters<Engine["boxFileText"]>) => take(engine.boxFileText(...pictures)),
  checksum: async (file: Blob) => take(engine.checksum(new Uint8Array(await file.arrayBuffer()))),
  useSealingKeys: (keys: KeyText[]) => take(engine.useSealingKeys(keys)),
  hide: (photo: Chosen, options: HideOptions) =>
    withPhoto(photo, () => engine.hide(options)).finally(() => {
      loaded = undefined;
    }),
  /** The browser's decoders are quicker, and the engine's know TIFF. */
  preview: async (file: Blob) => (await decodeInBrowser(file)) ?? take(engine.preview(await read(file))),
  recipientsIn: async (keyFile: Blob) => take(engine.recipientsIn(await read(keyFile))),
  makeKeyFile: () => take(engine.makeKeyFile()),
  makePassphrase: () => take(engine.makePassphrase()),
};

export type Calls = typeof calls;
export type Request = { id: number; name: keyof Calls; args: unknown[] };
export type Reply =
  | { id: number; value: unknown }
  | { id: number; refusal: Refusal }
  | { deriving: number | undefined }
  | { progress: number };

function reply(message: Reply, transfer: Transferable[] = []) {
  postMessage(message, { transfer });
}

/** What need not be copied on its way to the page. */
function transferOf(value: unknown): Transferable[] {
  if (value instanceof ImageBitmap) return [value];
  if (value instanceof ImageData) return [value.data.buffer];
  if (value instanceof Uint8Array) return [value.buffer];
  return typeof value === "object" && value ? Object.values(value).flatMap(transferOf) : [];
}

async function answer(started: Promise<void>, { id, name, args }: Request) {
  try {
    await started;
    const value: unknown = await Reflect.apply(calls[name], calls, args);
    reply({ id, value }, transferOf(value));
  } catch (error) {
    reply({ id, refusal: refusalOf(error) });
  }
}

// The first message is the compiled engine. The calls are answered in turn, since it holds one photo.
let started: Promise<void> | undefined;
let answered = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent) => {
  const ready = started;
  if (ready) answered = answered.then(() => answer(ready, data));
  else started = start(data);
});
// A browser that cannot hand the engine over must not leave the page waiting.
addEventListener("messageerror", () => reportError(new Error("A message did not arrive.")));
