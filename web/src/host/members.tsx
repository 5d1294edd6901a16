// Who has joined, and what the host can do about each.

import { useSignal } from "@preact/signals";
import { Sheet } from "../parts/sheet";
import { linkWith } from "../served/links";
import type { MemberView } from "../served/protocol";
import { ShownLink } from "../served/shown_link";
import { act, overview } from "./state";

export function Members({ members }: { members: MemberView[] }) {
  const reissued = useSignal<{ name: string; link: string } | undefined>(undefined);
  const reissue = async (name: string) => {
    const warning = `This ends ${name}’s present link, and shows a new one. Whoever sees it can be ${name}, so mind the projector.`;
    if (!confirm(warning)) return;
    const token = (await act({ request: "reissue", name }))?.text;
    if (token && overview.value) reissued.value = { name, link: linkWith(overview.value.url, "token", token) };
  };
  const connected = members.filter((it) => it.is_connected).length;
  return (
    <section aria-label="Members">
      <div class="row">
        <h2>Members</h2>
        <span class="faint">
          {members.length > 0 ? `${connected} of ${members.length} connected` : "Nobody has joined yet."}
        </span>
      </div>
      <ul>
        {members.map((member) => (
          <Member key={member.name} member={member} onReissue={() => void reissue(member.name)} />
        ))}
      </ul>
      {reissued.value && (
        <Sheet title="New link" onClose={() => (reissued.value = undefined)}>
          <p>Give it to {reissued.value.name} alone.</p>
          <ShownLink link={reissued.value.link} />
        </Sheet>
      )}
    </section>
  );
}

function Member({ member, onReissue }: { member: MemberView; onReissue: () => void }) {
  const { name, is_muted, is_removed } = member;
  const muting = is_muted ? "Unmute" : "Mute";
  const remove = () => {
    if (confirm(`Remove ${name}, with their character and their guest?`)) void act({ request: "remove", name });
  };
  return (
    <li class="row">
      <span class="grows">
        <b>{name}</b> <small class="faint">{standing(member)}</small>
      </span>
      <span class="row">
        {!is_removed && (
          <button
            aria-label={`${muting} ${name}`}
            onClick={() => void act({ request: "mute", name, is_muted: !is_muted })}
          >
            {muting}
          </button>
        )}
        <button aria-label={`New link for ${name}`} onClick={onReissue}>
          New link
        </button>
        {!is_removed && (
          <button aria-label={`Remove ${name}`} onClick={remove}>
            Remove
          </button>
        )}
      </span>
    </li>
  );
}

function standing({ is_connected, is_muted, is_removed, place }: MemberView): string {
  if (is_removed) return "removed";
  const parts = [
    is_connected ? "connected" : "not connected",
    place ? `at ${place.name}` : "away",
    is_muted && "muted",
  ];
  return parts.filter(Boolean).join(", ");
}
