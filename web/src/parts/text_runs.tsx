// A story's text with its emphasis, links, pictures and sounds. Drawing it never plays a sound.

import { useState } from "preact/hooks";
import type { TextRun } from "../engine/protocol";
import { playSound } from "./sound";
import "./text_runs.css";

/** What the text needs of the page that it is on. */
export interface RunSetting {
  onCommand: (line: string) => void;
  /** Nothing for a file that is missing. It may read signals. */
  addressOf: (file: string) => string | undefined;
  /** For a page that leads from link to link by other keys than Tab. */
  tabIndex?: number;
}

export function TextRuns({ runs, setting }: { runs: TextRun[]; setting: RunSetting }) {
  return (
    <>
      {runs.map((run) => {
        const content = run.target ? <Target run={run} setting={setting} /> : run.text;
        const emphasised = run.is_emphasised ? <em>{content}</em> : content;
        return run.is_strong ? <strong>{emphasised}</strong> : emphasised;
      })}
    </>
  );
}

function Target({ run: { text, target }, setting }: { run: TextRun; setting: RunSetting }) {
  const { onCommand, addressOf, tabIndex } = setting;
  switch (target?.kind) {
    case "web":
      return (
        <a href={target.address} target="_blank" rel="noopener noreferrer" tabIndex={tabIndex}>
          {text || target.address}
        </a>
      );
    case "command": {
      // The second click of a double click would take a second turn.
      const typeOnce = (event: MouseEvent) => event.detail <= 1 && onCommand(target.line);
      return (
        <button type="button" class="link in-text" title={target.line} tabIndex={tabIndex} onClick={typeOnce}>
          {text || target.line}
        </button>
      );
    }
    case "picture":
      return <Picture description={text} address={addressOf(target.file)} />;
    case "sound":
      return <Sound description={text} address={addressOf(target.file)} tabIndex={tabIndex} />;
    case undefined:
      return <>{text}</>;
  }
}

interface MediaProps {
  description: string;
  address: string | undefined;
  tabIndex?: number;
}

function Picture({ description, address }: MediaProps) {
  const [damaged, setDamaged] = useState<string>();
  if (address === undefined || address === damaged) return <span class="described">{description}</span>;
  return <img class="picture" src={address} alt={description} onError={() => setDamaged(address)} />;
}

function Sound({ description, address, tabIndex }: MediaProps) {
  if (address === undefined) return <span class="described">{description}</span>;
  return (
    <button
      type="button"
      class="link in-text sound"
      aria-label={`Play the sound: ${description}`}
      tabIndex={tabIndex}
      onClick={() => playSound(address)}
    >
      {description}
    </button>
  );
}
