// Transcripts, run from a button.

import type { TestResult } from "../engine/protocol";
import { overlays, runTests, stopTests, suite, verdict, type Verdict } from "../work/checks";
import { files, library, scripts } from "../work/state";
import { ProblemReport, SourceLink } from "./links";
import "./tests.css";

const isTranscript = (path: string) => path.endsWith(".transcript");

export function Tests() {
  const worlds = new Set(
    library.value.files
      .map((it) => it.path)
      .filter(isTranscript)
      .map((it) => it.split("/")[1]),
  );
  const own = files.value.map((it) => it.path).filter(isTranscript);
  const toggle = (path: string, isOn: boolean) => {
    overlays.value = [...overlays.value.filter((it) => it !== path), ...(isOn ? [path] : [])];
  };
  const isWaiting = verdict.value?.kind === "waiting";
  return (
    <>
      <div class="row">
        <select aria-label="Transcripts" value={suite} onChange={(event) => (suite.value = event.currentTarget.value)}>
          {[...worlds].map((it) => (
            <option value={it}>{it}</option>
          ))}
          {own.length > 1 && <option value=".">All of mine</option>}
          {own.map((it) => (
            <option value={it}>{it}</option>
          ))}
        </select>
        <button class="primary" onClick={isWaiting ? stopTests : () => void runTests()}>
          {isWaiting ? "Stop the tests" : "Run the tests"}
        </button>
      </div>
      <div class="page tests" tabIndex={0} role="group" aria-label="Results">
        {scripts.value.length > 0 && (
          <fieldset class="row">
            <legend class="faint">Load over each test's world</legend>
            {scripts.value.map((path) => (
              <label key={path}>
                <input
                  type="checkbox"
                  checked={overlays.value.includes(path)}
                  onChange={(event) => toggle(path, event.currentTarget.checked)}
                />{" "}
                {path}
              </label>
            ))}
          </fieldset>
        )}
        <h2 aria-live="polite">{headline(verdict.value)}</h2>
        {verdict.value?.kind === "tests" && <Results results={verdict.value.results} />}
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

function hasPassed({ error, failures }: TestResult): boolean {
  return error === null && failures.length === 0;
}

function total(results: TestResult[]): number {
  return Number(results.reduce((sum, it) => sum + (it.points ?? 1), 0).toFixed(6));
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
    case "tests": {
      const [all, passed] = [verdict.results, verdict.results.filter(hasPassed)];
      const score = all.some((it) => it.points !== null) ? `: ${total(passed)} of ${total(all)} points` : "";
      return `${passed.length} passed, ${all.length - passed.length} failed${score}`;
    }
  }
}

function Results({ results }: { results: TestResult[] }) {
  const isFirst = (result: TestResult) => results.find((it) => it.error === result.error) === result;
  return results.map((it) => <Result result={it} isErrorNew={isFirst(it)} />);
}

function Result({ result, isErrorNew }: { result: TestResult; isErrorNew: boolean }) {
  const { name, title, points, hint, error, failures } = result;
  const heading = (
    <>
      {title ?? name} {points !== null && <span class="faint">{`${hasPassed(result) ? points : 0} of ${points}`}</span>}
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
        <b class="failed">Failed</b> {heading}
      </summary>
      {error && (isErrorNew ? <pre>{error}</pre> : <p class="faint">With the same error.</p>)}
      {failures.slice(0, 1).map(({ line, input, diff }) => (
        <>
          <p>
            At <SourceLink span={{ file: name, line, column: 1, end_column: 1 }}>line {line}</SourceLink>,{" "}
            <code>{input}</code> went wrong. {/^[-+] /m.test(diff) && "Lines marked − are missing, and + unexpected."}
          </p>
          <pre>{diff}</pre>
        </>
      ))}
      {failures.length > 1 && <p class="faint">Later commands that differ too: {failures.length - 1}.</p>}
      {hint && (
        <p>
          <b>Hint:</b> {hint}
        </p>
      )}
    </details>
  );
}
