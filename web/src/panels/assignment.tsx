// The desk's `assignment.md`: plain text, or a lesson whose steps are checked as one goes.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { LessonStep } from "../engine/protocol";
import {
  assignment,
  assignmentFolder,
  assignmentTrouble,
  goOnFrom,
  isChecking,
  isLesson,
  openHint,
  openStep,
  progressAt,
  resultOf,
  saveAndCheck,
  standing,
} from "../work/assignment";
import { assignmentFile, studentsScripts } from "../work/assignment_files";
import { hasPassed } from "../work/checks";
import { reload } from "../work/commands";
import { desk } from "../work/desks";
import { fetchLessons, nextLesson, openLesson, showLessons } from "../work/lessons";
import { tell } from "../work/state";
import { downloadSubmission } from "../work/submission";
import { AssignmentProse } from "./assignment_prose";
import { FirstFailure } from "./tests";
import "./assignment.css";

export function Assignment() {
  useEffect(() => {
    // In a narrow window it takes the editor's place, which is leaving the editor too.
    void reload();
    if (desk.value.lesson) fetchLessons().catch(tell);
  }, []);
  if (!assignmentFile.value) return <p class="page faint">This desk has no assignment.md.</p>;
  const { title, introduction = "", steps = [] } = assignment.value ?? {};
  return (
    <article class="page prose assignment" tabIndex={0}>
      {title && <h2>{title}</h2>}
      {assignmentTrouble.value && <p role="alert">{assignmentTrouble}</p>}
      <AssignmentProse text={introduction} />
      {steps.map((step, number) =>
        isLesson.value ? <Step key={number} step={step} number={number} /> : <Section key={number} step={step} />,
      )}
      {assignment.value && <Ending />}
    </article>
  );
}

function Section({ step }: { step: LessonStep }) {
  return (
    <div>
      <h3>{step.title}</h3>
      <AssignmentProse text={step.text} />
      <Hints step={step} />
      <HintButton step={step} />
    </div>
  );
}

function Step({ step, number }: { step: LessonStep; number: number }) {
  const isOpen = openStep.value === number;
  const { isDone } = progressAt(step);
  const result = resultOf(step);
  const isBrokenAgain = isDone && result?.error === null && !hasPassed(result);
  const heading = useRef<HTMLButtonElement>(null);
  const hasBeenDrawn = useRef(false);
  useLayoutEffect(() => {
    // The first step is read with the introduction above it.
    if (isOpen && (hasBeenDrawn.current || number > 0)) heading.current?.scrollIntoView({ block: "start" });
    if (isOpen && hasBeenDrawn.current) heading.current?.focus({ preventScroll: true });
    hasBeenDrawn.current = true;
  }, [isOpen]);
  return (
    <div class="lesson-step">
      <h3>
        <button ref={heading} aria-expanded={isOpen} onClick={() => (openStep.value = isOpen ? undefined : number)}>
          <span>
            {number + 1}. {step.title}
          </span>{" "}
          {isBrokenAgain ? <small class="wrong">Fails now</small> : isDone && <small class="right">✓ Done</small>}
        </button>
      </h3>
      {isOpen && (
        <>
          <AssignmentProse text={step.text} step={step} />
          {step.test && <Verdict step={step} />}
          <Hints step={step} />
          <Actions step={step} />
        </>
      )}
    </div>
  );
}

function Verdict({ step }: { step: LessonStep }) {
  const result = resultOf(step);
  const isRight = result !== undefined && hasPassed(result);
  const awaitsGuess = step.prediction && !progressAt(step).guess;
  return (
    <div class="verdict" aria-busy={isChecking.value}>
      <p role="status">
        {!result && "Checking…"}
        {isRight && <b class="right">✓ Your code is right.</b>}
        {isRight && awaitsGuess && " Make your prediction to finish the step."}
        {result && !isRight && (
          <>
            <b class="wrong">Not yet.</b> <samp>{result.headline}</samp>
          </>
        )}
      </p>
      {result && !isRight && (
        <details>
          <summary>What went wrong</summary>
          {result.error && <pre>{result.error}</pre>}
          <FirstFailure result={result} suite={assignmentFolder.value} />
          {result.hint && <p>{result.hint}</p>}
        </details>
      )}
    </div>
  );
}

function Hints({ step }: { step: LessonStep }) {
  return (
    <div aria-live="polite">
      {step.hints.slice(0, progressAt(step).hintsOpened).map((hint, index) => (
        <blockquote key={index}>
          <small class="faint">
            Hint {index + 1} of {step.hints.length}
          </small>
          <AssignmentProse text={hint} />
        </blockquote>
      ))}
    </div>
  );
}

function HintButton({ step }: { step: LessonStep }) {
  const { hintsOpened } = progressAt(step);
  if (hintsOpened >= step.hints.length) return null;
  return <button onClick={() => openHint(step)}>{hintsOpened === 0 ? "Show a hint" : "Show a stronger hint"}</button>;
}

function Actions({ step }: { step: LessonStep }) {
  const canGoOn = progressAt(step).isDone || (!step.test && !step.prediction);
  const isLast = assignment.value?.steps.at(-1) === step;
  return (
    <div class="row">
      {canGoOn && (
        <button class="primary" onClick={() => goOnFrom(step)}>
          {isLast ? "Finish" : "Next step"}
        </button>
      )}
      {step.test && <button onClick={() => void saveAndCheck()}>Check my code</button>}
      <HintButton step={step} />
    </div>
  );
}

function Ending() {
  const isDone = standing.value?.step === null;
  const next = nextLesson();
  return (
    <div class="ending">
      <p role="status" class={isDone ? "right" : "faint"}>
        {standing.value &&
          (isDone ? "✓ Every step is done." : `${standing.value.done} of ${standing.value.steps} steps done.`)}
      </p>
      <div class="row">
        {next && (
          <button class={isDone ? "primary" : ""} onClick={() => void openLesson(next).catch(tell)}>
            Next lesson: {next.title}
          </button>
        )}
        {desk.value.lesson && <button onClick={showLessons}>All lessons</button>}
        {studentsScripts.value.length > 0 && <button onClick={downloadSubmission}>Download as a submission</button>}
      </div>
    </div>
  );
}
