// Calls the engine in a worker of its own, which starts when it is needed and can be ended at any time.
import { compiledEngine, workerAddress } from "./built_in";
import type { Refusal } from "./engine";
import { Refused, refusalOf } from "./refusal";
import type { Calls, Reply, Request } from "./worker";

export class Cancelled extends Error {}

export class Runner {
  onDerivation?: (milliseconds: number | undefined) => void;
  onProgress?: (share: number) => void;

  private readonly waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  private running: { worker: Worker; ready: Promise<void> } | undefined;
  private lastId = 0;

  readonly call = <Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) =>
    new Promise<Awaited<ReturnType<Calls[Name]>>>((resolve, reject) => {
      const id = ++this.lastId;
      this.waiting.set(id, { resolve, reject });
      this.running ??= this.start();
      const { worker, ready } = this.running;
      ready.then(() => worker.postMessage({ id, name, args } satisfies Request)).catch(reject);
    });

  /** Every key and picture that the worker holds goes with it, and so does its memory. */
  end(reason: Error = new Cancelled()) {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  private start() {
    const worker = new Worker(workerAddress);
    worker.onerror = () => this.end(new Error("this browser cannot run the page's engine."));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("deriving" in data) return this.onDerivation?.(data.deriving);
      if ("progress" in data) return this.onProgress?.(data.progress);
      if ("refusal" in data) this.waiting.get(data.id)?.reject(new Refused(data.refusal));
      else this.waiting.get(data.id)?.resolve(data.value as never);
      this.waiting.delete(data.id);
    };
    return { worker, ready: compiledEngine().then((module) => worker.postMessage(module)) };
  }
}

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
