// Counts over time. The key gives each one's latest value in words.

import type { PicturePart } from "../engine/protocol";

export function LineChart({ label, start, series }: Extract<PicturePart, { part: "chart" }>) {
  const most = Math.max(1, ...series.map((it) => Math.max(...it.counts)));
  const least = Math.min(0, ...series.map((it) => Math.min(...it.counts)));
  const steps = Math.max(1, ...series.map((it) => it.counts.length - 1));
  const description = `${label} (${least} to ${most}), steps ${start} to ${start + steps}`;
  return (
    <figure class="line-chart">
      <svg
        role="img"
        aria-label={description}
        viewBox={`0 ${-most} ${steps} ${most - least}`}
        preserveAspectRatio="none"
      >
        {series.map(({ name, colour, counts }) => (
          <polyline key={name} stroke={colour} points={counts.map((count, at) => `${at},${-count}`).join(" ")} />
        ))}
      </svg>
      <figcaption class="row">
        <span class="faint">{description}</span>
        {series.map(({ name, colour, counts }) => (
          <span key={name} class="key" style={{ borderColor: colour }}>
            {name} {counts.at(-1)}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
