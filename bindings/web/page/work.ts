// Calls the worker, and shows the progress of long work.
import { byId } from "./dom";
import type { Refusal } from "./engine";
import { Refused, refusalOf } from "./refusal";
import type { Calls, Reply, Request } from "./worker";

const dialog = byId("work", HTMLDialogElement);
const label = byId("work-label", HTMLElement);
const bar = byId("work-bar", HTMLProgressElement);
const source = URL.createObjectURL(
  new Blob([byId("worker", HTMLScriptElement).text], { type: "text/javascript" }),
);

export class Cancelled extends Error {}

const waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
let worker: Worker | undefined;
let lastId = 0;
let doing = "";
let ticker = 0;

function showDerivation(milliseconds: number | undefined) {
  clearInterval(ticker);
  bar.removeAttribute("value");
  label.textContent = milliseconds === undefined ? doing : "Making the key from the passphrase…";
  if (milliseconds === undefined) return;
  const start = performance.now();
  ticker = setInterval(() => {
    bar.value = Math.min(0.97, (performance.now() - start) / (milliseconds + 1));
  }, 50);
}

/** Every key and picture that the worker holds goes with it, and so does its memory. */
function endWorker(reason: Error) {
  worker?.terminate();
  worker = undefined;
  for (const { reject } of waiting.values()) reject(reason);
  waiting.clear();
}

function startWorker(): Worker {
  const started = new Worker(source);
  started.onerror = () => endWorker(new Error("this browser cannot run the page's engine."));
  started.onmessage = ({ data }: MessageEvent<Reply>) => {
    if ("deriving" in data) return showDerivation(data.deriving);
    if ("refusal" in data) waiting.get(data.id)?.reject(new Refused(data.refusal));
    else waiting.get(data.id)?.resolve(data.value as never);
    waiting.delete(data.id);
  };
  return started;
}

export function call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) {
  return new Promise<Awaited<ReturnType<Calls[Name]>>>((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    worker ??= startWorker();
    worker.postMessage({ id: lastId, name, args } satisfies Request);
  });
}

export const isWorking = () => dialog.open;

/** Runs `steps`, and gives their refusal if there is one. Being cancelled is none, and passes on. */
export async function attempt(steps: () => Promise<unknown>): Promise<Refusal | undefined> {
  try {
    await steps();
    return undefined;
  } catch (error) {
    if (error instanceof Cancelled) throw error;
    return refusalOf(error);
  }
}

/** As attempt(), while the page is blocked and offers to cancel. No key outlasts it. */
export async function work(what: string, steps: () => Promise<unknown>): Promise<Refusal | undefined> {
  doing = what;
  showDerivation(undefined);
  dialog.showModal();
  try {
    return await attempt(steps);
  } catch {
    return undefined;
  } finally {
    endWorker(new Cancelled());
    worker = startWorker(); // It is ready by the time that it is needed.
    showDerivation(undefined);
    dialog.close();
  }
}

dialog.addEventListener("cancel", () => endWorker(new Cancelled()));
byId("work-cancel", HTMLButtonElement).addEventListener("click", () => endWorker(new Cancelled()));
