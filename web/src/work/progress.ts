// How far the student has come in the desk's lessons. The desk keeps it.
// Lessons and steps are known by their titles, so that a teacher can add a step.

import { signal } from "@preact/signals";
import type { AssignmentText, LessonStep, PredictionResult } from "../engine/protocol";

export interface StepProgress {
  lesson: string;
  step: string;
  /** A later mistake does not take this back. */
  isDone: boolean;
  hasPassed?: boolean;
  isRead?: boolean;
  guess?: { text: string; result: PredictionResult };
  hintsOpened: number;
}

/** It has an entry for every step, so that a desk which is not open can say how many are left. */
export const progress = signal<StepProgress[] | undefined>(undefined);

export function stepProgress(lesson: string, step: string): StepProgress {
  const kept = progress.value?.find((it) => it.lesson === lesson && it.step === step);
  return kept ?? { lesson, step, isDone: false, hintsOpened: 0 };
}

/** Two tabs would take an equal copy for a change. */
function keep(entries: StepProgress[]): void {
  if (JSON.stringify(entries) !== JSON.stringify(progress.value)) progress.value = entries;
}

/** An untouched entry goes when its step does. */
export function listSteps({ title, steps }: AssignmentText): void {
  const isListed = (it: StepProgress) => it.lesson === title && steps.some((step) => step.title === it.step);
  const others = progress.value?.filter((it) => !isListed(it) && (it.isDone || it.guess || it.hintsOpened > 0));
  keep([...(others ?? []), ...steps.map((it) => stepProgress(title, it.title))]);
}

export function changeStep(lesson: string, step: LessonStep, changes: Partial<StepProgress>): void {
  const old = stepProgress(lesson, step.title);
  const changed = { ...old, ...changes };
  const isPredicted = !step.prediction || changed.guess !== undefined;
  const isRight = !step.test || changed.hasPassed === true;
  changed.isDone = step.test || step.prediction ? isPredicted && isRight : changed.isRead === true;
  const entries = progress.value ?? [];
  keep(entries.includes(old) ? entries.map((it) => (it === old ? changed : it)) : [...entries, changed]);
}
