// Transcripts, run from a button.

import type { TestResult } from "../engine/protocol";
import { counted } from "../parts/wording";
import {
  hasPassed,
  isVerdictStale,
  runTests,
  stopTests,
  verdict,
  type TestsVerdict,
  type Verdict,
} from "../work/checks";
import { isGuestsFile } from "../work/guests";
import { loadFile, unloadFile } from "../work/opening";
import { folderOf, isTranscript, resolve } from "../work/paths";
import { chosenSuite, project, suite, transcripts } from "../work/project";
import { library, scripts } from "../work/state";
import { stepIntoTest } from "../work/stepping";
import { Link, ProblemReport, SourceLink } from "./links";
import { OutOfDate } from "./out_of_date";
import "./tests.css";

export function Tests() {
  const isWaiting = verdict.value?.kind === "waiting";
  return (
    <>
      <div class="row">
        <SuiteChoice />
        <button class="primary" disabled={!suite.value} onClick={isWaiting ? stopTests : () => void runTests()}>
          {isWaiting ? "Stop the tests" : "Run the tests"}
        </button>
      </div>
      <div class="page tests" tabIndex={0} role="group" aria-label="Results">
        <LoadedFiles />
        <div aria-live="polite">
          {isVerdictStale.value && <OutOfDate />}
          <h2>{headline(verdict.value)}</h2>
        </div>
        {verdict.value?.kind === "tests" && <Results {...verdict.value} />}
        {verdict.value?.kind === "problems" && verdict.value.problems.map((it) => <ProblemReport problem={it} />)}
        {verdict.value?.kind === "failed" && <pre>{verdict.value.reason}</pre>}
        {!verdict.value && (
          <p class="faint">
            A transcript holds commands and what each should print. <code>:record NAME.transcript</code> makes one from
            what you have typed.
          </p>
        )}
      </div>
    </>
  );
}

function SuiteChoice() {
  const builtIn = library.value.files.filter((it) => isTranscript(it.path)).map((it) => it.path.split("/")[1] ?? "");
  const folders = transcripts.value.map(folderOf).filter((it) => it !== "");
  return (
    <select
      aria-label="Transcripts"
      value={suite.value ?? ""}
      onChange={(event) => (chosenSuite.value = event.currentTarget.value)}
    >
      {!suite.value && <option value="">No tests</option>}
      {transcripts.value.length > 0 && <option value=".">All of mine</option>}
      {[...new Set([...folders, ...transcripts.value, ...builtIn])].map((it) => (
        <option key={it} value={it}>
          {it}
        </option>
      ))}
    </select>
  );
}

function LoadedFiles() {
  const { world, overlays } = project.value;
  const choices = scripts.value.filter((it) => it !== world && !isGuestsFile(it));
  if (choices.length === 0) return null;
  return (
    <fieldset class="row">
      <legend class="faint">Loaded over the world, at the prompt and in each test</legend>
      {choices.map((path) => (
        <label key={path}>
          <input
            type="checkbox"
            checked={overlays.includes(path)}
            onChange={(event) => void (event.currentTarget.checked ? loadFile(path) : unloadFile(path))}
          />{" "}
          {path}
        </label>
      ))}
    </fieldset>
  );
}

function total(results: TestResult[]): number {
  return results.reduce((sum, it) => sum + (it.points ?? 1), 0);
}

function rounded(points: number): number {
  return Number(points.toFixed(6));
}

function summary({ results, hidden_tests, hidden_points }: TestsVerdict): string {
  const passed = results.filter(hasPassed);
  const counts = `${passed.length} passed, ${results.length - passed.length} failed`;
  if (hidden_tests === 0 && results.every((it) => it.points === null)) return counts;
  const earned = results.reduce((sum, it) => sum + it.score, 0);
  const points = `${rounded(earned)} of ${rounded(total(results) + hidden_points)} points`;
  return `${counts}: ${points}${hidden_tests > 0 ? `, with ${rounded(hidden_points)} not yet known` : ""}`;
}

function headline(verdict: Verdict | undefined): string {
  switch (verdict?.kind) {
    case undefined:
      return "Not run yet";
    case "waiting":
      return "Running";
    case "failed":
      return "They could not run";
    case "problems":
      return `Mistakes found: ${verdict.problems.length}`;
    case "tests":
      return summary(verdict);
  }
}

function Results({ results, overlays, guests, hidden_tests }: TestsVerdict) {
  const company = guests.length > 0 ? [...overlays, counted(guests.length, "guest")] : overlays;
  const isFirst = (result: TestResult) => results.find((it) => it.error === result.error) === result;
  return (
    <>
      {company.length > 0 && <p class="faint">Run with {company.join(", ")}.</p>}
      {results.map((it) => (
        <Result result={it} isErrorNew={isFirst(it)} />
      ))}
      {hidden_tests > 0 && <p class="result faint">Hidden tests, which run when the work is marked: {hidden_tests}.</p>}
    </>
  );
}

function Result({ result, isErrorNew }: { result: TestResult; isErrorNew: boolean }) {
  const { name, title, points, score, hint, error, failures } = result;
  const heading = (
    <>
      {title ?? name} {points !== null && <span class="faint">{`${rounded(score)} of ${points}`}</span>}
    </>
  );
  if (hasPassed(result))
    return (
      <p class="result">
        <b class="passed">Passed</b> {heading}
      </p>
    );
  return (
    <details class="result" open>
      <summary>
        <b class="failed">{score > 0 ? "Partly right" : "Failed"}</b> {heading}
      </summary>
      {error && (isErrorNew ? <pre>{error}</pre> : <p class="faint">With the same error.</p>)}
      <FirstFailure result={result} suite={suite.value ?? "."} />
      {failures.length > 1 && <p class="faint">Later commands that differ too: {failures.length - 1}.</p>}
      {hint && (
        <p>
          <b>Hint:</b> {hint}
        </p>
      )}
    </details>
  );
}

export function FirstFailure({ result: { name, seed, failures }, suite }: { result: TestResult; suite: string }) {
  if (!failures[0]) return null;
  const { line, input, diff } = failures[0];
  const stepInto = () => {
    const { overlays, guests } = project.value;
    stepIntoTest({ path: suite, name, line, seed, overlays, guests }, input);
  };
  return (
    <>
      <p>
        At <SourceLink span={{ file: resolve(name, ""), line, column: 1, end_column: 1 }}>line {line}</SourceLink>,{" "}
        <code>{input}</code> went wrong. {/^[-+] /m.test(diff) && "Lines marked − are missing, and + unexpected."}
      </p>
      <pre>{diff}</pre>
      {input && (
        <p>
          <Link onClick={stepInto}>Step through it</Link>
        </p>
      )}
    </>
  );
}
