// Up and Down through what was typed before.

import { useRef } from "preact/hooks";

/** Answers a function that gives the line `step` further on, or nothing at either end. */
export function useInputHistory(history: string[]): (step: -1 | 1, current: string) => string | undefined {
  const place = useRef({ history, back: 0, draft: "" });
  if (place.current.history !== history) place.current = { history, back: 0, draft: "" };
  return (step, current) => {
    const { back, draft } = place.current;
    const next = back - step;
    if (next < 0 || next > history.length) return undefined;
    place.current = { history, back: next, draft: back === 0 ? current : draft };
    return next === 0 ? draft : history.at(-next);
  };
}
