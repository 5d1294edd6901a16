// docs/tutorial.md, a section at a time, with a button for each thing that it asks the reader to do.

import { lexer, type Token, type Tokens } from "marked";
import markdown from "../../../docs/tutorial.md?raw";
import { HighlightedCode } from "../editor/highlighted_code";
import { Markdown, type MarkdownSetting } from "../parts/markdown";
import { checkFile, runTests } from "../work/checks";
import { command } from "../work/commands";
import { showLessons } from "../work/lessons";
import { openWorld } from "../work/opening";
import { addFiles } from "../work/files";
import { show, showFile } from "../work/panes";
import { chosenSuite } from "../work/project";
import { ownFile, tutorialPage, worldName } from "../work/state";
import { Link } from "./links";
import "./tutorial.css";

const PAGES = lexer(markdown).reduce<Token[][]>((pages, token) => {
  const isSection = token.type === "heading" && pages.flat().filter((it) => it.type === "heading").length !== 1;
  return isSection ? [...pages, [token]] : pages.with(-1, [...(pages.at(-1) ?? []), token]);
}, []);

const SETTING: MarkdownSetting = { Heading: "h2", drawCode: (block) => <Example block={block} /> };

export function Tutorial() {
  const page = Math.min(tutorialPage.value, PAGES.length - 1);
  return (
    <>
      <article key={page} class="page prose tutorial" tabIndex={0}>
        <Markdown tokens={PAGES[page]} setting={SETTING} />
        {(page === 0 || page === PAGES.length - 1) && (
          <p class="faint">
            For a whole course, with each step checked as you go, take the <Link onClick={showLessons}>lessons</Link>.
          </p>
        )}
      </article>
      <div class="row">
        <button disabled={page === 0} onClick={() => (tutorialPage.value = page - 1)}>
          Previous section
        </button>
        <span class="faint" style={{ flex: 1, textAlign: "center" }}>
          {page + 1} of {PAGES.length}
        </span>
        <button disabled={page === PAGES.length - 1} onClick={() => (tutorialPage.value = page + 1)}>
          Next section
        </button>
      </div>
    </>
  );
}

function Example({ block: { lang = "", text } }: { block: Tokens.Code }) {
  const [language, path] = lang.split(" ");
  if (language === "rhai" && path) return <Script path={path} text={`${text}\n`} />;
  return <div class="example">{text.split("\n").map(drawLine)}</div>;
}

function Script({ path, text }: { path: string; text: string }) {
  return (
    <div class="example">
      <HighlightedCode text={text} />
      <div class="row">
        {ownFile(path)?.text === text ? (
          <button onClick={() => showFile(path)}>Saved. Edit {path}</button>
        ) : (
          <button class="primary" onClick={() => addFiles([{ path, text }])}>
            Save as {path}
          </button>
        )}
      </div>
    </div>
  );
}

function drawLine(line: string) {
  const step = (label: string, work: () => Promise<void>) => (
    <button class="step" onClick={() => void work()}>
      <code>{label}</code>
    </button>
  );
  const [, world] = /^;; world: (.+)/.exec(line) ?? [];
  if (world) return step(worldName.value === world ? `Start ${world} afresh` : `Open ${world}`, () => openWorld(world));
  if (line.startsWith("> ")) return step(line, () => command(line.slice(2)));
  if (line.startsWith("$ ")) return step(line, () => runAsAtTerminal(line.split(" ").slice(2)));
  return <pre class="faint">{line}</pre>;
}

function runAsAtTerminal([task, target = "", ...options]: string[]): Promise<void> {
  show("Tests");
  if (task === "check") return checkFile(target);
  chosenSuite.value = target;
  return runTests({ overlays: options.filter((it) => it !== "--load"), guests: [] });
}
