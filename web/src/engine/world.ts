// A running world that outlives its engine. The calls that made it are kept in a journal, and since the same calls
// give the same world, a stop, a trap and a reload of the page are all mended by making them again.

import { Engine, Trapped, type ReplyOf } from "./engine";
import { afresh, allCalls, asPast, isLong, mayUseThePast, startingFrom, withPast, type Journal } from "./journal";
import type { Action, Call, File, Outcome, Reply, Survey } from "./protocol";
import type { Runtime } from "./worker";

export { EMPTY_JOURNAL, type Journal } from "./journal";

const RELOAD: Call = { call: "run", action: { action: "reload" }, answers: [] };

/** How much undo history the engine has, beside what the journal could give it. */
type Memory = "since the save" | "the journal's" | "more than the journal's";

/** A journal that did not give its world again, as when an earlier release made it. */
export interface Mishap {
  journal: Journal;
  failed: Call[];
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}

export class World {
  survey?: Survey;
  private engine?: Engine;
  private memory: Memory = "the journal's";
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly runtime: Runtime,
    public journal: Journal,
    private readonly hearMishap?: (mishap: Mishap) => void,
  ) {}

  /** For calls that change nothing. */
  ask<Kind extends Reply["reply"]>(call: Call, kind: Kind): Promise<ReplyOf<Kind>> {
    return this.inTurn(async (engine) => {
      const reply = await engine.ask(call, kind);
      if (call.call !== "scene" || !this.survey) return reply;
      // An engine that started from a save does not know of the steps before it.
      const { done, timeline } = this.survey;
      return { ...reply, can_undo: done > 0, can_redo: done < timeline.length };
    });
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
    return this.inTurn(async (current) => {
      const lacksThePast = this.memory === "since the save" && mayUseThePast(action);
      const engine = lacksThePast ? await this.replayThePast() : current;
      const call: Call = { call: "run", action, answers };
      const before = this.survey;
      const started = performance.now();
      const outcome = await engine.ask(call, "ran");
      const ms = performance.now() - started;
      const isOpening = ["open", "resume", "begin"].includes(action.action);
      if (isOpening && !outcome.ok) return outcome;
      const survey = await engine.ask({ call: "survey" }, "survey");
      if (isOpening) {
        this.journal = afresh(this.journal, []);
        this.memory = "the journal's";
      } else if (action.action === "forget_history") {
        this.journal = { ...this.journal, past: undefined };
        this.memory = "the journal's";
      }
      this.survey = this.completed(survey);
      // A command that fails keeps what it did before a `read_line`. Otherwise only the reload before it may stay.
      const hasReadALine = answers.length > 0 && outcome.wants_line === null;
      if (outcome.ok || hasReadALine) this.record(call, isOpening ? 0 : ms);
      else if (this.survey.done !== before?.done) this.record(RELOAD, 0);
      const hasLeftTheSave = this.journal.isAbridged && mayUseThePast(action);
      if (isLong(this.journal) || hasLeftTheSave) await this.abridge(engine, this.survey);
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

  private record(call: Call, ms: number): void {
    const { calls, replayMs } = this.journal;
    this.journal = { ...this.journal, calls: [...calls, call], replayMs: replayMs + ms };
  }

  private completed(survey: Survey): Survey {
    const { past } = this.journal;
    return past && this.memory === "since the save" ? withPast(survey, past) : survey;
  }

  private async replay(): Promise<Engine> {
    const engine = (this.engine = new Engine(this.runtime));
    const { calls, past } = this.journal;
    const failed: Call[] = [];
    for (const [index, call] of calls.entries()) {
      const reply = await engine.send(call).catch((error: unknown) => {
        // It would trap at every try, so the world goes back to just before it.
        if (error instanceof Trapped) this.leaveOut([...failed, ...calls.slice(index)]);
        throw error;
      });
      if (hasFailedAnew(call, reply)) failed.push(call);
    }
    const reply = await engine.send({ call: "survey" });
    if (failed.length > 0) this.leaveOut(failed);
    this.memory = past ? "since the save" : "the journal's";
    this.survey = reply.reply === "survey" ? this.completed(reply) : undefined;
    return engine;
  }

  private leaveOut(failed: Call[]): void {
    const { journal } = this;
    this.journal = { ...journal, edition: Math.random(), calls: journal.calls.filter((it) => !failed.includes(it)) };
    this.hearMishap?.({ journal, failed });
  }

  /** If the earlier calls no longer work, the save is the truth, and the history before it is lost. */
  private async replayThePast(): Promise<Engine> {
    this.engine?.stop();
    const engine = (this.engine = new Engine(this.runtime));
    try {
      for (const call of allCalls(this.journal)) {
        if (hasFailedAnew(call, await engine.send(call))) throw new Trapped();
      }
    } catch (error) {
      if (!(error instanceof Trapped)) throw error;
      engine.stop();
      this.journal = { ...this.journal, past: undefined };
      return this.replay();
    }
    this.memory = "the journal's";
    return engine;
  }

  private async abridge(engine: Engine, survey: Survey): Promise<void> {
    // A world that cannot be saved, or is stopped meanwhile, still has its journal.
    const reply = await engine.send({ call: "save" }).catch(() => undefined);
    if (reply?.reply !== "text") return;
    const past = this.memory === "more than the journal's" ? undefined : asPast(this.journal, survey);
    this.journal = startingFrom(reply.text, this.journal, past);
    if (!past) this.memory = "more than the journal's";
    // Such an engine's own timeline would overlap the new past, so the next call starts from the new save.
    else if (this.memory === "since the save") engine.stop();
  }
}

/** Of the calls in a journal, only a reload and a command that read a line may have failed the first time too. */
function hasFailedAnew(call: Call, reply: Reply): boolean {
  if (call.call !== "run" || call.action.action === "reload") return false;
  return reply.reply !== "ran" || reply.wants_line !== null || (!reply.ok && call.answers.length === 0);
}
