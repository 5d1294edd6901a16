// One step of the user's own code: its line, the calls in progress with their variables, and a box for questions.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { HighlightedCode } from "../editor/highlighted_code";
import { Refused } from "../engine/engine";
import type { CodeStep } from "../engine/protocol";
import { SourceLink } from "../panels/links";
import { askAbout, type Subject } from "../work/stepping";
import "./code_detail.css";

const MOST_CALLS = 20;

export function CodeDetail({ step, code }: { step: CodeStep; code: CodeStep[] }) {
  const calls: CodeStep[] = [];
  let call: CodeStep | undefined = step;
  for (; call && calls.length < MOST_CALLS; call = call.caller === null ? undefined : code[call.caller])
    calls.push(call);
  return (
    <>
      <p aria-live="polite">
        <Sentence step={step} />
      </p>
      <figure class="source">
        <figcaption class="faint">
          <SourceLink span={step.span} />
        </figcaption>
        <HighlightedCode text={step.text} />
      </figure>
      {calls.map((it, depth) => (
        <Variables step={it} isInnermost={depth === 0} />
      ))}
    </>
  );
}

function Sentence({ step: { kind, title, outcome } }: { step: CodeStep }) {
  if (kind === "call")
    return (
      <>
        It calls <code>{outcome}</code>.
      </>
    );
  if (kind !== "line")
    return (
      <>
        <code>{title}</code> {outcome}
      </>
    );
  return outcome ? (
    <>
      This line runs next, with the result: <code>{outcome}</code>
    </>
  ) : (
    <>This line runs next.</>
  );
}

function Variables({ step: { title, span, variables }, isInnermost }: { step: CodeStep; isInnermost: boolean }) {
  if (variables.length === 0 && span.file === "prompt") return null;
  return (
    <>
      <h3>
        {isInnermost ? "Variables of" : "Called from"} <code>{title}</code>{" "}
        {!isInnermost && span.file !== "prompt" && <SourceLink span={span}>line {span.line}</SourceLink>}
      </h3>
      <table class="slots">
        <tbody>
          {variables.map(({ name, value }) => (
            <tr key={name}>
              <th scope="row">
                <code>{name}</code>
              </th>
              <td>
                <code>{value}</code>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

/** An expression that is worked out afresh at each step. */
export function Watch({ subject, step }: { subject: Subject; step: number }) {
  const code = useSignal("");
  const answer = useSignal("");
  useEffect(() => {
    let isWanted = true;
    const take = (text?: string) => isWanted && (answer.value = text ?? "");
    if (code.value.trim() === "") take();
    else
      askAbout(subject, { call: "evaluate_at", step, code: code.value }, "text", () => isWanted).then(
        (reply) => take(reply?.text),
        (error: unknown) => take(error instanceof Refused ? error.problem.report : String(error)),
      );
    return () => (isWanted = false);
  }, [step, code.value]);
  return (
    <div class="watch">
      <input
        type="text"
        aria-label="Evaluate at this step"
        placeholder="Evaluate at this step"
        autocapitalize="off"
        spellcheck={false}
        onChange={(event) => (code.value = event.currentTarget.value)}
      />
      <output>{answer}</output>
    </div>
  );
}
