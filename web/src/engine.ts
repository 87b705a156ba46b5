// The library, in a worker that can be stopped at any moment.

import { startWorker } from "./embedded.js";
import { needWhole, packedCore, whole } from "./library.js";
import type { FromWorker, Jobs, Problem, ToWorker } from "./protocol.js";

export type OnProgress = (done: number, total: number) => void;

interface Pending {
  resolve(answer: never): void;
  reject(cause: Error): void;
  onProgress?: OnProgress;
}

/** Why a job has no answer, in words for the user. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }

  static of(message: string, help: string | null = null): Refusal {
    return new Refusal({ isError: true, title: "error", message, labels: [], notes: [], help });
  }
}

/** The job was given up on purpose. */
export class Stopped extends Error {}

export class Engine {
  #worker: Worker | null = null;
  #pending: Pending[] = [];

  /** Starts the worker ahead of the first request. */
  prepare(): Worker {
    return (this.#worker ??= this.#start());
  }

  /** Lets the worker answer what it can with the library's core, until the whole is there. */
  giveCore(): void {
    this.prepare().postMessage({ core: packedCore() } satisfies ToWorker);
  }

  ask<Job extends keyof Jobs>(job: Job, request: Jobs[Job][0], onProgress?: OnProgress): Promise<Jobs[Job][1]> {
    // A new worker has no core.
    if (!this.#worker) needWhole();
    this.prepare().postMessage({ request: JSON.stringify({ job, ...request }) } satisfies ToWorker);
    return new Promise((resolve, reject) => this.#pending.push({ resolve, reject, onProgress }));
  }

  stop(cause: Error = new Stopped()): void {
    if (this.#pending.length > 0) this.close(cause);
  }

  /** Lets go of the worker and all that is in its memory. */
  close(cause: Error = new Stopped()): void {
    this.#worker?.terminate();
    this.#worker = null;
    for (const pending of this.#pending.splice(0)) pending.reject(cause);
  }

  #start(): Worker {
    const worker = startWorker("worker-script");
    const receive = (message: FromWorker) => worker === this.#worker && this.#receive(message);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
    worker.onerror = ({ message }) => receive({ failure: message ?? "no worker could start" });
    whole.then((whole) => worker.postMessage({ whole } satisfies ToWorker)).catch((cause) => receive({ failure: String(cause) }));
    return worker;
  }

  #receive(message: FromWorker): void {
    if ("progress" in message) {
      this.#pending[0]?.onProgress?.(...message.progress);
    } else if ("needsWhole" in message) {
      needWhole();
    } else if ("failure" in message) {
      const help = "The page needs a browser from 2024 or later. Code that nests very deeply needs the command line.";
      // Even an idle worker goes, or the next request would wait on it for ever.
      this.close(Refusal.of(`The browser could not do this (${message.failure}).`, help));
    } else {
      const { answer, problem } = JSON.parse(message.response) as { answer: never; problem?: Problem };
      const pending = this.#pending.shift();
      if (problem) pending?.reject(new Refusal(problem));
      else pending?.resolve(answer);
    }
  }
}

/** Any other cause is a bug, and is thrown on. */
export function problemOf(cause: unknown): Problem {
  if (cause instanceof Refusal) return cause.problem;
  throw cause;
}
