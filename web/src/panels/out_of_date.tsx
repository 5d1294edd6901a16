// Stands over a result that no longer describes the project.

import "./out_of_date.css";

export function OutOfDate() {
  return (
    <p class="out-of-date">
      <b>Out of date.</b> The project has changed since this was run.
    </p>
  );
}
