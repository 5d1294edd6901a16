// What can be done about an error in the log: step to it, write the method that was missing, and try again.

import type { Problem } from "../engine/protocol";
import { command, journal } from "../work/commands";
import type { Entry } from "../work/log_entry";
import { fileFor, isStarted, startMethod } from "../work/method_starter";
import { ownFile } from "../work/state";
import { canStep, stepThrough, subjectOf } from "../work/stepping";
import { Link } from "./links";

export function Remedies({ entry, problem }: { entry: Entry; problem: Problem }) {
  const { missing_method: method, message, spans } = problem;
  const { input } = entry;
  const isInOwnCode = spans.some((it) => ownFile(it.file) ?? it.file === "prompt");
  const stepToIt = () => stepThrough(subjectOf(entry, journal.value), { at: "failure", message });
  return (
    <>
      {isInOwnCode && !message.startsWith("syntax error") && canStep(entry, journal.value) && (
        <Link onClick={stepToIt}>Step to the error</Link>
      )}
      {method && !isStarted(method) && (
        <Link onClick={() => void startMethod(method)}>
          Start <code>{method.signature}</code> in {fileFor(method)}
        </Link>
      )}
      {method && isStarted(method) && input !== undefined && (
        <Link onClick={() => void command(input)}>Try the command again</Link>
      )}
    </>
  );
}
