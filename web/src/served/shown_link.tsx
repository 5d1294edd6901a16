// A link to scan or to copy by hand, since a page on plain http has no clipboard.

import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import "./shown_link.css";

export function QrCode({ link }: { link: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(link, { border: 3 });
    const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, path: squares.join("") };
  }, [link]);
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={path} />
    </svg>
  );
}

export function ShownLink({ link }: { link: string }) {
  return (
    <div class="shown-link">
      <QrCode link={link} />
      <textarea aria-label="Link" readOnly rows={3} value={link} onFocus={(event) => event.currentTarget.select()} />
    </div>
  );
}
