// A picture, a sound or a font, shown where a script would be edited.

import { useEffect, useMemo, useState } from "preact/hooks";
import type { File } from "../engine/protocol";
import { counted } from "../parts/wording";
import { addressFor, bytesOf, mediaType } from "../work/media_files";
import "./media_preview.css";

export function MediaPreview({ file }: { file: File }) {
  const bytes = useMemo(() => bytesOf(file), [file]);
  const address = useMemo(() => addressFor(file.path, bytes), [bytes]);
  const [damaged, setDamaged] = useState<string>();
  const giveUp = () => setDamaged(address);
  const kind = damaged === address ? "damaged" : mediaType(file.path)?.split("/")[0];
  return (
    <figure class="media-preview">
      {kind === "image" && <img src={address} alt={file.path} onError={giveUp} />}
      {kind === "audio" && <audio src={address} controls aria-label={file.path} onError={giveUp} />}
      {kind === "font" && <FontSample address={address} onError={giveUp} />}
      {kind === "damaged" && <p>This browser cannot read it.</p>}
      <figcaption class="faint">
        {file.path}, {counted(bytes.length, "byte")}
      </figcaption>
    </figure>
  );
}

function FontSample({ address, onError }: { address: string; onError: () => void }) {
  const [family] = useState(() => `sample-${Math.random().toString(36).slice(2)}`);
  useEffect(() => {
    const face = new FontFace(family, `url("${address}")`);
    document.fonts.add(face);
    face.load().catch(onError);
    return () => void document.fonts.delete(face);
  }, [address]);
  return (
    <p class="sample" style={{ fontFamily: family }}>
      The quick brown fox jumps over the lazy dog.
    </p>
  );
}
