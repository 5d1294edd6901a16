// A running world that outlives its engine. The calls that made it are kept in a journal, and since the same calls
// give the same world, a stop, a trap and a reload of the page are all mended by making them again.

import { DEPTH, Engine, Trapped, type ReplyOf } from "./engine";
import type { Action, Call, File, Outcome, Reply, Survey } from "./protocol";
import type { Runtime } from "./worker";

/** Past either of these, the journal gives way to a save, which has no history to undo. */
const LONGEST_REPLAY_MS = 1500;
const MOST_CALLS = 1000;

export interface Journal {
  /** Changes whenever the calls start afresh. */
  edition: number;
  calls: Call[];
  replayMs: number;
  /** Whether the running world may know a past that the calls do not. */
  isAbridged: boolean;
}

export const EMPTY_JOURNAL: Journal = { edition: 0, calls: [], replayMs: 0, isAbridged: false };

const RELOAD: Call = { call: "run", action: { action: "reload" }, answers: [] };

export function randomSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}

export class World {
  survey?: Survey;
  private engine?: Engine;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly runtime: Runtime,
    public journal: Journal,
  ) {}

  /** For calls that change nothing. */
  ask<Kind extends Reply["reply"]>(call: Call, kind: Kind): Promise<ReplyOf<Kind>> {
    return this.inTurn((engine) => engine.ask(call, kind));
  }

  setFiles(files: File[]): Promise<void> {
    return this.inTurn(async (engine) => {
      const call: Call = { call: "set_files", files };
      await engine.send(call);
      const { calls } = this.journal;
      const kept = calls.at(-1)?.call === "set_files" ? calls.slice(0, -1) : calls;
      this.journal = { ...this.journal, calls: [...kept, call] };
    });
  }

  run(action: Action, answers: string[] = []): Promise<Outcome> {
    return this.inTurn(async (engine) => {
      const call: Call = { call: "run", action, answers };
      const [before, started] = [this.survey, performance.now()];
      const outcome = await engine.ask(call, "ran");
      const isOpening = ["open", "resume", "begin"].includes(action.action);
      if (isOpening && !outcome.ok) return outcome;
      const ms = outcome.ok && !isOpening ? performance.now() - started : 0;
      const survey = await engine.ask({ call: "survey" }, "survey");
      // A command that fails changes nothing, but the reload before it may have.
      const done = outcome.ok ? [call] : survey.done === before?.done ? [] : [RELOAD];
      const kept = isOpening ? this.afresh([]) : this.journal;
      this.journal = { ...kept, calls: [...kept.calls, ...done], replayMs: kept.replayMs + ms };
      this.survey = survey;
      const { replayMs, calls, isAbridged } = this.journal;
      const isLong = replayMs > LONGEST_REPLAY_MS || calls.length > MOST_CALLS;
      if (isLong || (isAbridged && before && mayUseThePast(action, before, survey))) await this.abridge(engine);
      return outcome;
    });
  }

  /** As `run`. A script that wants a line is run again from its start, with the answers so far. */
  async converse(action: Action, answer: (asking: Outcome, prompt: string) => Promise<string>) {
    const answers: string[] = [];
    let outcome: Outcome;
    while ((outcome = await this.run(action, [...answers])).wants_line !== null) {
      answers.push(await answer(outcome, outcome.wants_line));
    }
    return { outcome, answers };
  }

  /** Makes the world from the journal, if that is still to do. */
  wake(): Promise<void> {
    return this.inTurn(() => Promise.resolve());
  }

  stop(): void {
    this.engine?.stop();
  }

  private inTurn<Result>(work: (engine: Engine) => Promise<Result>): Promise<Result> {
    const result = this.turn.then(async () => work(this.engine?.isAlive ? this.engine : await this.replay()));
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async replay(): Promise<Engine> {
    const engine = (this.engine = new Engine(this.runtime));
    for (const [index, call] of this.journal.calls.entries()) {
      await engine.send(call).catch((error: unknown) => {
        // It would trap at every try, so the world goes back to just before it.
        if (error instanceof Trapped) this.journal = { ...this.journal, calls: this.journal.calls.slice(0, index) };
        throw error;
      });
    }
    const reply = await engine.send({ call: "survey" });
    this.survey = reply.reply === "survey" ? reply : undefined;
    return engine;
  }

  private afresh(calls: Call[]): Journal {
    const files = this.journal.calls.findLast((it) => it.call === "set_files");
    return { ...EMPTY_JOURNAL, edition: Math.random(), calls: files ? [files, ...calls] : calls };
  }

  private async abridge(engine: Engine): Promise<void> {
    const reply = await engine.send({ call: "save" });
    // A world that cannot be saved still has its journal.
    if (reply.reply !== "text") return;
    const resume: Call = { call: "run", action: { action: "resume", save: reply.text, depth: DEPTH }, answers: [] };
    this.journal = { ...this.afresh([resume]), isAbridged: true };
  }
}

/** True of undo, redo and replay, however they were asked for. */
function mayUseThePast(action: Action, before: Survey, after: Survey): boolean {
  const isColonLine = action.action === "line" && /^\s*:(?!tick\b)/.test(action.text);
  return isColonLine || before.done < before.timeline.length || after.done < after.timeline.length;
}
