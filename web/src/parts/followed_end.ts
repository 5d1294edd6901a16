// Keeps a log scrolled to its end, except while the user reads back.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

/** Within this many pixels of its end, the log counts as being there. */
const SLACK = 8;

export function useFollowedEnd() {
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const isReadingBack = useSignal(false);
  const follow = () => (isReadingBack.value = false);
  const noticeScroll = () => {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    if (scrollHeight - scrollTop - clientHeight < SLACK) follow();
    else if (scrollTop < lastTop.current) isReadingBack.value = true;
    lastTop.current = scrollTop;
  };
  const scrollToEnd = () => {
    const view = scroller.current;
    if (!view || isReadingBack.value) return;
    view.scrollTo(0, view.scrollHeight);
    lastTop.current = view.scrollTop;
  };
  return { scroller, isReadingBack, follow, noticeScroll, scrollToEnd };
}
