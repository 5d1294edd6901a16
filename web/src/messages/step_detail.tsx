// One step of a trace: what happens, which classes were tried, the method's source, and the slots as they were.

import { HighlightedCode } from "../editor/highlighted_code";
import type { MethodSource, Sent } from "../engine/protocol";
import { ObjectLink, SourceLink } from "../panels/links";
import { Slots } from "../panels/slots";
import { callText, type MessageRow } from "./rows";
import "./step_detail.css";

export function StepDetail({ row }: { row: MessageRow }) {
  const { step, exchange, before } = row;
  const { sent } = exchange;
  const owner = step.step === "changed" ? step.object : sent.receiver;
  return (
    <>
      <p aria-live="polite">
        <Sentence row={row} />
      </p>
      <ol class="tried" aria-label="Classes tried">
        {sent.tried.map((name, index) => (
          <li>
            <code>{name}</code> {index === sent.tried.length - 1 ? "has it" : "has no such method"}
          </li>
        ))}
      </ol>
      <Source sent={sent} source={exchange.source} />
      {step.step !== "said" && (
        <>
          <h3>Slots of {owner.name}, at this step</h3>
          <Slots slots={step.slots} before={before} changed={step.step === "changed" ? [step.slot] : []} />
        </>
      )}
    </>
  );
}

function Sentence({ row: { step, exchange } }: { row: MessageRow }) {
  const { sender, receiver, message, is_super } = exchange.sent;
  const asked = <ObjectLink object={receiver} />;
  switch (step.step) {
    case "sent":
      if (is_super)
        return (
          <>
            {asked} sends <code>{callText(step.sent)}</code>, so the search goes on from the next class up.
          </>
        );
      return (
        <>
          {sender ? <ObjectLink object={sender} /> : "The prompt"} asks {sender?.id === receiver.id ? "itself" : asked}{" "}
          <code>{callText(step.sent)}</code>.
        </>
      );
    case "answered":
      if (step.value === null)
        return (
          <>
            {asked} fails to answer <code>{message}</code>.
          </>
        );
      return (
        <>
          {asked} answers <code>{message}</code> with <code>{step.value}</code>.
        </>
      );
    case "changed":
      return (
        <>
          The slot <code>{step.slot}</code> of <ObjectLink object={step.object} /> changes.
        </>
      );
    case "said":
      return (
        <>
          The method <code>{message}</code> prints “{step.text}”
        </>
      );
  }
}

/** The method as it was when it ran, whatever has been edited since. */
function Source({ sent, source }: { sent: Sent; source?: MethodSource }) {
  return (
    <figure class="source">
      <figcaption class="faint">
        <SourceLink span={sent.method} />
      </figcaption>
      <HighlightedCode text={source?.text ?? ""} />
    </figure>
  );
}
