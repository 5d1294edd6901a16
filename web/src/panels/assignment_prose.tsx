// A piece of an assignment's Markdown, whose `prompt` blocks can be run and whose `predict` block asks for a guess.

import { useSignal } from "@preact/signals";
import { lexer, type Tokens } from "marked";
import { useMemo } from "preact/hooks";
import { HighlightedCode } from "../editor/highlighted_code";
import type { LessonStep } from "../engine/protocol";
import { Markdown } from "../parts/markdown";
import { predict, progressAt } from "../work/assignment";
import { inAssignment } from "../work/assignment_files";
import { enter } from "../work/commands";
import { isMedia } from "../work/media_files";
import { ownFile } from "../work/state";

export function AssignmentProse({ text, step }: { text: string; step?: LessonStep }) {
  const tokens = useMemo(() => lexer(text), [text]);
  const drawCode = ({ lang, text: code }: Tokens.Code) => {
    if (lang === "predict" && step?.prediction?.code === code.trim()) return <Prediction step={step} />;
    return (
      <div class="example">
        {lang === "rhai" || lang === "prompt" ? <HighlightedCode text={code} /> : <pre>{code}</pre>}
        {lang === "prompt" && (
          <div class="row">
            <button aria-description={code} onClick={() => void enter(code)}>
              Run at the prompt
            </button>
          </div>
        )}
      </div>
    );
  };
  return <Markdown tokens={tokens} setting={{ Heading: "h4", drawCode, addressOf }} />;
}

/** Only the desk's own pictures are shown, so the text can make the page ask nothing of another site. */
function addressOf(name: string): string | undefined {
  const address = isMedia(name) ? ownFile(inAssignment(name))?.text : undefined;
  return address?.startsWith("data:image/") ? address : undefined;
}

function Prediction({ step }: { step: LessonStep }) {
  const { code = "", explanation = "" } = step.prediction ?? {};
  const { guess } = progressAt(step);
  const draft = useSignal("");
  const submit = (event: Event) => {
    event.preventDefault();
    if (draft.value.trim()) void predict(step, draft.value.trim());
  };
  return (
    <div class="example prediction">
      {guess ? <pre>{guess.result.output.join("\n")}</pre> : <HighlightedCode text={code} />}
      {!guess && (
        <form class="row" onSubmit={submit}>
          <input
            type="text"
            aria-label="Your prediction"
            placeholder="Your prediction"
            required
            autocapitalize="none"
            autocomplete="off"
            spellcheck={false}
            value={draft.value}
            onInput={(event) => (draft.value = event.currentTarget.value)}
          />
          <button class="primary">Run it</button>
        </form>
      )}
      {/* It takes the focus from the form, which has gone. */}
      <div role="status" tabIndex={guess ? -1 : undefined}>
        {guess && (
          <>
            <p>
              {guess.result.is_right ? <b class="right">As you predicted.</b> : <b>Not what you predicted.</b>} You said{" "}
              <code>{guess.text}</code>, and the answer is <code>{guess.result.answer || "nothing"}</code>.
            </p>
            {explanation && <AssignmentProse text={`**Why:** ${explanation}`} />}
          </>
        )}
      </div>
    </div>
  );
}
