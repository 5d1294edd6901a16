// The assignment on the desk: its text, and the checks of its steps, which run whenever the files are saved.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { BackgroundEngine } from "../engine/background_engine";
import { DEPTH, Stopped } from "../engine/engine";
import type { AssignmentText, Call, File, LessonStep, TestResult } from "../engine/protocol";
import type { Progress } from "../served/protocol";
import { assignmentFile, studentsOverlays } from "./assignment_files";
import { hasPassed } from "./checks";
import { reload, savedFiles } from "./commands";
import { folderOf } from "./paths";
import { changeStep, listSteps, stepProgress } from "./progress";
import { files, tell } from "./state";

export const assignment = signal<AssignmentText | undefined>(undefined);
export const assignmentFolder = computed(() => folderOf(assignmentFile.value?.path ?? "") || ".");
/** Of the latest check. */
export const stepResults = signal<TestResult[]>([]);
export const isChecking = signal(false);
/** Why the text could not be read, or the steps checked. */
export const assignmentTrouble = signal<string | undefined>(undefined);
/** The number of the step that is unfolded. It stays when that is done, so that what came of it can be read. */
export const openStep = signal<number | undefined>(undefined);

/** What was wrong with an edit. The starter's own failures are nobody's mistakes. */
const stumble = signal<{ step: string; error: string } | undefined>(undefined);
const checker = new BackgroundEngine();
let checkedFiles: File[] | undefined;

/** Whether there is anything to check or predict. If not, it is only text. */
export const isLesson = computed(() => assignment.value?.steps.some((it) => it.test ?? it.prediction) ?? false);

export function progressAt(step: LessonStep) {
  return stepProgress(assignment.value?.title ?? "", step.title);
}

export function firstUndoneStep(): number | undefined {
  const number = assignment.value?.steps.findIndex((it) => !progressAt(it).isDone) ?? -1;
  return number < 0 ? undefined : number;
}

/** As a class's host is told it. */
export const standing = computed((): Progress | undefined => {
  if (!assignment.value || !isLesson.value) return undefined;
  const { title, steps } = assignment.value;
  const undone = steps.filter((it) => !progressAt(it).isDone);
  const step = (undone.find((it) => it === steps[openStep.value ?? -1]) ?? undone[0])?.title ?? null;
  const error = stumble.value?.step === step ? stumble.value.error : null;
  return { lesson: title, done: steps.length - undone.length, steps: steps.length, step, error };
});

export function followAssignment(): void {
  const overlays = computed(() => studentsOverlays.value.join("\n"));
  const path = computed(() => assignmentFile.value?.path);
  const triggers = computed(() => [savedFiles.value, overlays.value, path.value]);
  effect(() => {
    if (triggers.value.length > 0) untracked(() => void check());
  });
}

export async function saveAndCheck(): Promise<void> {
  const before = savedFiles.value;
  await reload();
  if (savedFiles.value === before) await check();
}

async function check(): Promise<void> {
  if (!assignmentFile.value) {
    checker.stop();
    assignment.value = undefined;
    isChecking.value = false;
    return;
  }
  const sources = files.value;
  const folder = assignmentFolder.value;
  const test: Call = { call: "test", path: folder, overlays: studentsOverlays.value, guests: [], depth: DEPTH };
  isChecking.value = true;
  try {
    const text = await checker.run(
      [{ call: "set_files", files: sources }],
      { call: "assignment", folder },
      "assignment",
    );
    takeText(text);
    const hasTests = text.steps.some((it) => it.test);
    takeResults(hasTests ? (await checker.run([], test, "tests")).results : [], sources);
    assignmentTrouble.value = undefined;
  } catch (error) {
    // A later check has taken over.
    if (error instanceof Stopped) return;
    assignmentTrouble.value = (error as Error).message;
  }
  isChecking.value = false;
}

function takeText(text: AssignmentText): void {
  const isAnother = assignment.value?.title !== text.title;
  if (JSON.stringify(text) === JSON.stringify(assignment.value)) return;
  batch(() => {
    assignment.value = text;
    if (isLesson.value) listSteps(text);
    if (isAnother) openStep.value = firstUndoneStep();
  });
}

function takeResults(results: TestResult[], sources: File[]): void {
  const { title = "", steps = [] } = assignment.value ?? {};
  const wasEdited = checkedFiles !== undefined && checkedFiles !== sources;
  checkedFiles = sources;
  batch(() => {
    stepResults.value = results;
    for (const step of steps) {
      const result = resultOf(step);
      if (result && hasPassed(result)) changeStep(title, step, { hasPassed: true });
    }
    const attempted = steps[openStep.value ?? -1];
    const error = attempted && resultOf(attempted)?.headline;
    if (wasEdited) stumble.value = error ? { step: attempted.title, error } : undefined;
  });
}

export function resultOf(step: LessonStep): TestResult | undefined {
  return stepResults.value.find((it) => it.name === step.test);
}

export async function predict(step: LessonStep, guess: string): Promise<void> {
  const { title = "", steps = [] } = assignment.value ?? {};
  const call: Call = {
    call: "predict",
    folder: assignmentFolder.value,
    step: steps.indexOf(step),
    guess,
    depth: DEPTH,
  };
  const engine = new BackgroundEngine();
  try {
    const { is_right, answer, output } = await engine.run(
      [{ call: "set_files", files: files.value }],
      call,
      "predicted",
    );
    changeStep(title, step, { guess: { text: guess, result: { is_right, answer, output } } });
  } catch (error) {
    tell(error);
  }
  engine.stop();
}

export function openHint(step: LessonStep): void {
  changeStep(assignment.value?.title ?? "", step, { hintsOpened: progressAt(step).hintsOpened + 1 });
}

/** A step with nothing to check is done once it has been read. */
export function goOnFrom(step: LessonStep): void {
  const { title = "", steps = [] } = assignment.value ?? {};
  const next = steps.indexOf(step) + 1;
  batch(() => {
    changeStep(title, step, { isRead: true });
    openStep.value = next < steps.length ? next : firstUndoneStep();
  });
}
