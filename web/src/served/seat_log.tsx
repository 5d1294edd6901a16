// What a seat has typed and heard.

import type { FunctionComponent } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Problem } from "../engine/protocol";
import { useFollowedEnd } from "../parts/followed_end";
import { StoryBlock } from "../player/story_block";
import { typeset } from "../player/typeset";
import type { Passage, Seat } from "./seat";
import "../player/story.css";
import "./seat_log.css";

interface Props {
  seat: Seat;
  /** Each page has its own reader of errors. */
  Report: FunctionComponent<{ problem: Problem }>;
}

export function SeatLog({ seat, Report }: Props) {
  const { scroller, isReadingBack, follow, noticeScroll, scrollToEnd } = useFollowedEnd();
  useLayoutEffect(() => void follow(), [seat.linesEntered.value]);
  useLayoutEffect(scrollToEnd, [seat.passages.value, isReadingBack.value]);
  // The taps and the on-screen keyboard both take room from it.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(scrollToEnd);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div
      class="story seat-log"
      ref={scroller}
      tabIndex={0}
      role="region"
      aria-label="The shared world"
      onScroll={noticeScroll}
    >
      <div role="log" aria-label="What has happened">
        {seat.passages.value.map((passage) => (
          <Told key={passage.id} passage={passage} seat={seat} Report={Report} />
        ))}
      </div>
      {isReadingBack.value && (
        <div class="newer">
          <button onClick={follow}>To the latest</button>
        </div>
      )}
    </div>
  );
}

function Told({ passage, seat, Report }: Props & { passage: Passage }) {
  const blocks = useMemo(() => {
    // The server sends no pictures or sounds, so each is shown by its description.
    const setting = { onCommand: seat.play, addressOf: () => undefined };
    return typeset(passage.lines).map((block) =>
      block.kind === "problem" ? <Report problem={block} /> : <StoryBlock block={block} setting={setting} />,
    );
  }, [passage]);
  return (
    <div class={passage.guest ? "passage from-guest" : "passage"}>
      {passage.input !== undefined && <p class="command">{passage.input}</p>}
      {blocks}
      {passage.guest && <small class="byline">by {passage.guest}’s code</small>}
    </div>
  );
}
