// The story so far. A screen reader hears each new answer.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { RunSetting } from "../parts/text_runs";
import { EvictionNotice } from "./eviction_notice";
import { enter } from "./play";
import { addressOf, game, isOpen, scene, story, textSize, waitingLines, type Passage } from "./state";
import { StoryBlock } from "./story_block";
import { typeset, withoutTitle } from "./typeset";
import "./story.css";

/** The rest are in the transcript. */
const MOST_SHOWN = 150;

const SETTING: RunSetting = { onCommand: enter, addressOf };

/** A story that has only begun is read from its title. */
function hasBeenPlayed(): boolean {
  const passages = story.peek();
  return passages.length > 2 || passages.some((it) => it.input !== undefined);
}

export function Story() {
  const page = useRef<HTMLElement>(null);
  // An answer is read from its start, but a question is about how things stand at its end.
  const showLatest = () =>
    page.current
      ?.querySelector(".passage:last-child")
      ?.scrollIntoView({ block: scene.peek()?.question ? "end" : "start" });
  useLayoutEffect(() => {
    if (hasBeenPlayed()) showLatest();
    else page.current?.scrollTo(0, 0);
  }, [story.value, scene.value, isOpen.value, textSize.value]);
  // The taps and the on-screen keyboard both take room from the page.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => hasBeenPlayed() && showLatest());
    if (page.current) observer.observe(page.current);
    return () => observer.disconnect();
  }, []);
  return (
    <main class="story" ref={page} tabIndex={0} onLoadCapture={() => hasBeenPlayed() && showLatest()}>
      <TitlePage />
      {/* Until it is open there is no live region, which would read out all of a kept story. */}
      {isOpen.value ? (
        <div role="log" aria-label="The story">
          {story.value.slice(-MOST_SHOWN).map((passage) => (
            <Told key={passage.id} passage={passage} isFirst={passage === story.value[0]} />
          ))}
        </div>
      ) : (
        <p class="remark">Opening the story…</p>
      )}
      {waitingLines.value.map(({ text }) => (
        <p class="command waiting">{text}</p>
      ))}
      <EvictionNotice />
    </main>
  );
}

function TitlePage() {
  const cover = game.cover && addressOf(game.cover);
  return (
    <header>
      {cover && <img class="cover" src={cover} alt="" />}
      <h1>{game.title}</h1>
      {game.headline && <p class="headline">{game.headline}</p>}
      {game.author && <p class="author">by {game.author}</p>}
      {game.release !== null && <p class="remark">Release {game.release}</p>}
    </header>
  );
}

function Told({ passage, isFirst }: { passage: Passage; isFirst: boolean }) {
  const blocks = typeset(passage.lines);
  const isOpening = isFirst && passage.input === undefined;
  return (
    <div class="passage">
      {passage.input !== undefined && <p class="command">{passage.input}</p>}
      {(isOpening ? withoutTitle(blocks, game) : blocks).map((block) => (
        <StoryBlock block={block} setting={SETTING} />
      ))}
    </div>
  );
}
