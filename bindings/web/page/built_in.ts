// The engine and the face model, which the page carries gzipped and in base64.
import { byId } from "./dom";

const textOf = (id: string) => byId(id, HTMLScriptElement).text;

/** Unpacks it when it is first asked for. */
function once<Value>(id: string, make: (bytes: ArrayBuffer) => Value | Promise<Value>) {
  let made: Promise<Value> | undefined;
  const unpack = async () => {
    const text = atob(textOf(id));
    const packed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return make(await new Response(stream).arrayBuffer());
  };
  return () => {
    made ??= unpack();
    return made;
  };
}

/** All workers share it, and so what the browser has optimised of it. */
export const compiledEngine = once("engine", (bytes) => WebAssembly.compile(bytes));
export const faceModel = once("model", (bytes) => new Uint8Array(bytes));
export const hasFaceModel = textOf("model") !== "";
export const workerAddress = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));
