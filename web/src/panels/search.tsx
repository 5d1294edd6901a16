// `askworld explore`, from a button.

import { findWin, searchState, play, search, stopSearch, type SearchState } from "../work/search";
import { describe, haveChanged, project } from "../work/project";
import { ProblemReport } from "./links";
import { OutOfDate } from "./out_of_date";

export function Search() {
  const now = searchState.value;
  const isSearching = now?.kind === "searching";
  const sources = now?.kind === "found" ? now.start.sources : now?.kind === "refused" ? now.sources : undefined;
  const isStale = sources !== undefined && haveChanged(sources);
  return (
    <>
      <div class="row">
        <button class="primary" onClick={isSearching ? stopSearch : () => void findWin()}>
          {isSearching ? "Stop the search" : "Find a win"}
        </button>
        {isSearching && <progress aria-label="Searched" value={now.share} style={{ flex: 1 }} />}
        {now?.kind === "found" && !isStale && <Choices {...now} />}
      </div>
      <div class="page" tabIndex={0} role="group" aria-label="Findings" aria-live="polite">
        {isStale && <OutOfDate />}
        {now?.kind === "found" && <Findings {...now} isStale={isStale} />}
        {now?.kind === "refused" && <ProblemReport problem={now.problem} />}
        {now?.kind === "failed" && <pre>{now.reason}</pre>}
        {!now && <p class="faint">Plays {describe(project.value)} from its start, and looks for a way to win it.</p>}
      </div>
    </>
  );
}

type Found = Extract<SearchState, { kind: "found" }>;

function Choices({ start, findings: { win }, isAroundWin }: Found) {
  if (!win) return null;
  return (
    <>
      <button onClick={() => play(start, win)}>Play the win</button>
      {!isAroundWin && <button onClick={() => void search(start, win)}>Try the other moves</button>}
    </>
  );
}

function Findings({ start, findings: { text, problems, troubles }, isStale }: Found & { isStale: boolean }) {
  return (
    <>
      {troubles.length > 0 && !isStale && (
        <p class="row">
          {troubles.map(({ title, lines }) => (
            <button onClick={() => play(start, lines)}>{`Play up to: ${title}`}</button>
          ))}
        </p>
      )}
      <pre>{text}</pre>
      {problems.map((it) => (
        <ProblemReport problem={it} />
      ))}
    </>
  );
}
