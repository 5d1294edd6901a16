// The clock's buttons.

import { isClockRunning, SPEEDS, tick, tickMs } from "../work/clock";
import { survey } from "../work/state";
import "./clock.css";

export function Clock() {
  const toggle = () => (isClockRunning.value = !isClockRunning.value);
  return (
    <>
      <button onClick={() => void tick()}>Step</button>
      <button onClick={toggle}>{isClockRunning.value ? "Pause" : "Run"}</button>
      <select
        aria-label="Speed"
        value={tickMs.value}
        onChange={(it) => (tickMs.value = Number(it.currentTarget.value))}
      >
        {Object.entries(SPEEDS).map(([name, ms]) => (
          <option value={ms}>{name}</option>
        ))}
      </select>
      <span class="faint tick">Tick {survey.value?.time ?? 0}</span>
    </>
  );
}
