// Runs the WebAssembly module off the page's thread. The first message is the runtime, and each later one a call.

import { gunzipSync, strToU8 } from "fflate";

export interface Runtime {
  module: WebAssembly.Module;
  /** Scrabble's, gzipped and in base64; or nothing in a game that has no use for them. */
  words: string | null;
}

interface Exports {
  memory: WebAssembly.Memory;
  reserve: (length: number) => number;
  run: () => number;
  reply: () => number;
  resume: (work: number) => void;
}

/** In some browsers a call can run on a stack of its own, which lets scripts nest deeper than one stack allows. */
const { Suspending, promising = (work) => work } = WebAssembly as {
  Suspending?: new (work: unknown) => WebAssembly.ImportValue;
  promising?: <Args extends unknown[], Result>(
    work: (...args: Args) => Result,
  ) => (...args: Args) => Promise<Result> | Result;
};

export type Answer =
  { json: string } | { progress: number } | { interimJson: string } | { trap: string; isOverflow?: boolean };

let started: Promise<Exports>;

function textAt(engine: Exports, address: number, length: number): string {
  return new TextDecoder().decode(new Uint8Array(engine.memory.buffer, address >>> 0, length >>> 0));
}

async function start({ module, words }: Runtime): Promise<Exports> {
  let list: Uint8Array | undefined;
  const copy_words = (address: number, room: number) => {
    list ??= words ? gunzipSync(strToU8(atob(words), true)) : new Uint8Array();
    new Uint8Array(engine.memory.buffer, address >>> 0, room).set(list.subarray(0, room));
    return list.length;
  };
  const resume = (work: number) => promising(engine.resume)(work);
  const tell_progress = (progress: number) => postMessage({ progress } satisfies Answer);
  const tell_interim_reply = (address: number, length: number) =>
    postMessage({ interimJson: textAt(engine, address, length) } satisfies Answer);
  const on_fresh_stack = Suspending ? new Suspending(resume) : resume;
  const page = { on_fresh_stack, copy_words, tell_progress, tell_interim_reply };
  const engine = (await WebAssembly.instantiate(module, { page })).exports as unknown as Exports;
  return engine;
}

async function answer(json: string): Promise<Answer> {
  try {
    const engine = await started;
    const call = new TextEncoder().encode(json);
    const address = engine.reserve(call.length) >>> 0;
    new Uint8Array(engine.memory.buffer, address, call.length).set(call);
    const length = await promising(engine.run)();
    return { json: textAt(engine, engine.reply(), length) };
  } catch (error) {
    return {
      trap: String(error),
      isOverflow: error instanceof RangeError || (error as Error).name === "InternalError",
    };
  }
}

onmessage = async ({ data }: MessageEvent<Runtime | string>) => {
  if (typeof data === "string") postMessage(await answer(data));
  else started = start(data);
};
