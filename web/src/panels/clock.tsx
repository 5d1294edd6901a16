// The clock's buttons.

import { isClockRunning, tick } from "../work/clock";
import { survey } from "../work/state";
import "./clock.css";

export function Clock() {
  const toggle = () => (isClockRunning.value = !isClockRunning.value);
  return (
    <>
      <button onClick={() => void tick()}>Step</button>
      <button onClick={toggle}>{isClockRunning.value ? "Pause" : "Run"}</button>
      <span class="faint tick">Tick {survey.value?.time ?? 0}</span>
    </>
  );
}
