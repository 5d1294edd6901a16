// The calls that made a world. Desks and games store these, so an earlier release's must stay readable.

import { DEPTH } from "./engine";
import type { Action, Call, Survey } from "./protocol";

/** Past either of these, a world is rebuilt from a save, and its earlier calls wait until an undo needs them. */
const LONGEST_REPLAY_MS = 1500;
const MOST_CALLS = 1000;
/** Past either of these, the earlier calls are let go. */
const LONGEST_PAST_MS = 120_000;
const MOST_PAST_CALLS = 10_000;

export interface Journal {
  /** Changes whenever the calls start afresh. */
  edition: number;
  calls: Call[];
  replayMs: number;
  /** Whether the calls start from a save that the page made. */
  isAbridged: boolean;
  past?: Past;
}

/** What led up to the save. These calls give the same world as it does, but slowly and with the undo history. */
export interface Past extends Pick<Survey, "timeline" | "done"> {
  calls: Call[];
  replayMs: number;
}

export const EMPTY_JOURNAL: Journal = { edition: 0, calls: [], replayMs: 0, isAbridged: false };

export function isLong({ replayMs, calls }: Journal): boolean {
  return replayMs > LONGEST_REPLAY_MS || calls.length > MOST_CALLS;
}

/** A new journal, with the files that `old` had. */
export function afresh(old: Journal, calls: Call[]): Journal {
  const files = old.calls.findLast((it) => it.call === "set_files");
  return { ...EMPTY_JOURNAL, edition: Math.random(), calls: files ? [files, ...calls] : calls };
}

export function startingFrom(save: string, old: Journal, past: Past | undefined): Journal {
  const resume: Call = { call: "run", action: { action: "resume", save, depth: DEPTH }, answers: [] };
  return { ...afresh(old, [resume]), isAbridged: true, past };
}

/** From as far back as the journal goes. */
export function allCalls({ calls, past }: Journal): Call[] {
  if (!past) return calls;
  const resume = calls.findIndex((it) => it.call === "run");
  return [...past.calls, ...calls.slice(resume + 1)];
}

/** All that has led to `survey`, unless that is too much to keep. */
export function asPast(journal: Journal, { timeline, done }: Survey): Past | undefined {
  const calls = allCalls(journal);
  const replayMs = journal.replayMs + (journal.past?.replayMs ?? 0);
  const isTooLong = replayMs > LONGEST_PAST_MS || calls.length > MOST_PAST_CALLS;
  return isTooLong ? undefined : { calls, replayMs, timeline, done };
}

/** The survey of a world that was rebuilt from its save, with the whole timeline. */
export function withPast(survey: Survey, { timeline, done }: Past): Survey {
  if (survey.timeline.length === 0) return { ...survey, timeline, done };
  return { ...survey, timeline: [...timeline.slice(0, done), ...survey.timeline], done: done + survey.done };
}

/** It errs towards yes, which costs only time. A game takes these commands without their colon. */
export function mayUseThePast(action: Action): boolean {
  if (action.action !== "line") return action.action === "travel";
  return /^\s*(:(?!(tick|eval|load|help)\b)|(undo|redo|restart)\b)/i.test(action.text);
}
