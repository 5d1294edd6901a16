// One instance of the runtime, in a worker of its own. Once halted, it stays so.

import type { Call, Problem, Reply } from "./protocol";
import type { Answer, Runtime } from "./worker";
import EngineWorker from "./worker?worker&inline";

/** Nested messages: as many plain ones as fit a browser that has only one stack. */
export const DEPTH = 256;
const TOO_DEEP = "That went too deep for this browser. Look for a recursion with no way out.";

export type ReplyOf<Kind> = Extract<Reply, { reply: Kind }>;

export class Stopped extends Error {
  /** `interimReply` is what a long call had found by then. */
  constructor(readonly interimReply?: Reply) {
    super("Stopped.");
  }
}
export class Trapped extends Error {}
export class Refused extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export class Engine {
  private readonly worker = new EngineWorker();
  private readonly waiting: { resolve: (json: string) => void; reject: (reason: Error) => void }[] = [];
  private halt?: Error;
  private interimJson?: string;

  constructor(runtime: Runtime, hearProgress?: (share: number) => void) {
    this.worker.postMessage(runtime);
    this.worker.onerror = (event) => {
      this.end(new Trapped(`The engine could not run: ${event.message}.`));
    };
    this.worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if ("trap" in data)
        this.end(new Trapped(data.isOverflow ? TOO_DEEP : `The engine failed (${data.trap}), and has restarted.`));
      else if ("progress" in data) hearProgress?.(data.progress);
      else if ("interimJson" in data) this.interimJson = data.interimJson;
      else {
        this.interimJson = undefined;
        this.waiting.shift()?.resolve(data.json);
      }
    };
  }

  get isAlive(): boolean {
    return !this.halt;
  }

  async send(call: Call): Promise<Reply> {
    if (this.halt) throw this.halt;
    const json = await new Promise<string>((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.worker.postMessage(JSON.stringify(call, wellFormed));
    });
    return JSON.parse(json) as Reply;
  }

  async ask<Kind extends Reply["reply"]>(call: Call, kind: Kind): Promise<ReplyOf<Kind>> {
    const reply = await this.send(call);
    if (reply.reply === "refused") throw new Refused(reply.problem);
    if (reply.reply !== kind) throw new Error(`the engine answered ${reply.reply} to ${call.call}`);
    return reply as ReplyOf<Kind>;
  }

  stop(): void {
    this.end(new Stopped(this.interimJson === undefined ? undefined : (JSON.parse(this.interimJson) as Reply)));
  }

  private end(reason: Error): void {
    this.halt ??= reason;
    this.worker.terminate();
    for (const { reject } of this.waiting.splice(0)) reject(reason);
  }
}

/** Half of a surrogate pair is not text to Rust. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
