// Work that blocks the page and shows its progress. All work with keys is of this kind.
import { byId } from "./dom";
import type { Refusal } from "./engine";
import { attempt, Cancelled, Runner } from "./runner";

const dialog = byId("work", HTMLDialogElement);
const label = byId("work-label", HTMLElement);
const bar = byId("work-bar", HTMLProgressElement);
const runner = new Runner();

let doing = "";
let ticker = 0;
let cancelled = false;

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

export function showProgress(what: string, share: number) {
  label.textContent = doing = what;
  bar.value = share;
}

/** For the steps of work(). */
export const call: Runner["call"] = (name, ...args) =>
  cancelled ? Promise.reject(new Cancelled()) : runner.call(name, ...args);

/** Nothing for a file that is no picture, and "heif" for one that the browser lacks the codec for. */
export async function previewOf(file: Blob) {
  let picture: ImageBitmap | ImageData | undefined;
  const refusal = await attempt(async () => {
    picture = await call("preview", file);
  });
  return refusal?.code === "heif" ? "heif" : picture;
}

export const isWorking = () => dialog.open;

/** As attempt(), while the page is blocked and offers to cancel. No key outlasts it. */
export async function work(what: string, steps: () => Promise<unknown>): Promise<Refusal | undefined> {
  doing = what;
  cancelled = false;
  showDerivation(undefined);
  dialog.showModal();
  try {
    return await attempt(steps);
  } catch {
    return undefined;
  } finally {
    runner.end();
    showDerivation(undefined);
    dialog.close();
  }
}

function cancel() {
  cancelled = true;
  runner.end();
}

runner.onDerivation = showDerivation;
dialog.addEventListener("cancel", cancel);
byId("work-cancel", HTMLButtonElement).addEventListener("click", cancel);
