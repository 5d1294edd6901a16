// One block of a story, as a book would set it.

import { TextRuns, type RunSetting } from "../parts/text_runs";
import type { Block } from "./typeset";

export function StoryBlock({ block, setting }: { block: Block; setting: RunSetting }) {
  switch (block.kind) {
    case "heading":
      return <h2>{block.text}</h2>;
    case "prose":
      return (
        <p>
          <TextRuns runs={block.runs} setting={setting} />
        </p>
      );
    case "figure":
      return (
        <pre tabIndex={0}>
          <TextRuns runs={block.runs} setting={setting} />
        </pre>
      );
    case "note":
      return <p class="remark">{block.text}</p>;
    case "typed":
      return <p class="command">{block.prompt + block.text}</p>;
    case "problem":
      return (
        <div class="remark">
          Something went wrong in the story, so that did not happen.
          <details>
            <summary>Details for the author</summary>
            <pre>{block.report}</pre>
          </details>
        </div>
      );
  }
}
