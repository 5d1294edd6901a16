// `askworld explore`, from a button.

import { findWin, searchState, play, search, stopSearch, type SearchState } from "../work/search";
import { worldName } from "../work/state";
import { ProblemReport } from "./links";

export function Search() {
  const now = searchState.value;
  const isSearching = now?.kind === "searching";
  return (
    <>
      <div class="row">
        <button class="primary" onClick={isSearching ? stopSearch : () => void findWin()}>
          {isSearching ? "Stop the search" : "Find a win"}
        </button>
        {isSearching && <progress aria-label="Searched" value={now.share} style={{ flex: 1 }} />}
        {now?.kind === "found" && <Choices {...now} />}
      </div>
      <div class="page" tabIndex={0} role="group" aria-label="Findings" aria-live="polite">
        {now?.kind === "found" && <Findings {...now} />}
        {now?.kind === "failed" && <pre>{now.reason}</pre>}
        {!now && <p class="faint">Plays {worldName} from its start, and looks for a way to win it.</p>}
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

function Findings({ start, findings: { text, problems, troubles } }: Found) {
  return (
    <>
      {troubles.length > 0 && (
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
