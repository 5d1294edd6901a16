// The numbered menu that a character has offered. Each button's label is the line that picks it.

import "./choice_buttons.css";

interface Props {
  choices: string[];
  onPick: (line: string) => void;
}

export function ChoiceButtons({ choices, onPick }: Props) {
  if (choices.length === 0) return null;
  const pick = (event: MouseEvent, line: string) => {
    // The second click of a double click would land on the next menu, unread.
    const isRepeat = event.detail > 1;
    if (!isRepeat) onPick(line);
  };
  return (
    // A new menu gets a new element, so that it is scrolled to its first choice.
    <div key={choices.join("\n")} class="choices" role="group" aria-label="What you can say">
      {choices.map((line) => (
        <button key={line} type="button" onClick={(event) => pick(event, line)}>
          {line}
        </button>
      ))}
    </div>
  );
}
