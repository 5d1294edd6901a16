// The other authors in the world: what each has made and used, and what went wrong.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Guest, Mention } from "../engine/protocol";
import { counted, shareUsed } from "../parts/wording";
import { likelyName } from "../work/guest_paths";
import { absentGuests, bringInClass, dismiss, forgetGuest, guests, startAfresh } from "../work/guests";
import { chosenFiles } from "../work/incoming_files";
import { inviteGuests } from "../work/opening";
import { showFile } from "../work/panes";
import { isWithin } from "../work/paths";
import { isOnDesk, project } from "../work/project";
import { scripts, survey, tell } from "../work/state";
import { Link, ObjectLink, ProblemReport, SourceLink } from "./links";
import "./guests.css";

/** Of more guests than this, each starts folded. */
const MOST_UNFOLDED = 3;
const MOST_LISTED = 12;

/** It is on no page, so it must be held here while its dialog is open. */
const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
picker.onchange = () => {
  bringInClass(chosenFiles(picker.files)).catch(tell);
  picker.value = "";
};

function pick(what: "files" | "folder"): void {
  picker.webkitdirectory = what === "folder";
  picker.click();
}

export function Guests() {
  return (
    <>
      <div class="row">
        <span class="faint">Bring in</span>
        <button onClick={() => pick("folder")}>A class's folder</button>
        <button onClick={() => pick("files")}>A zip or scripts</button>
      </div>
      <div class="page guests" tabIndex={0} role="group" aria-label="List of guests">
        <h2>{headline(guests.value)}</h2>
        {guests.value.length === 0 && (
          <p class="faint">
            A guest is another author in this world, with names of its own and a share of the machine. Drop a class's
            folder or zip here, and each script, sub-folder and zip in it becomes one. To try a file of your own, tick
            “As a guest” in the editor.
          </p>
        )}
        {guests.value.map((it) => (
          <Entry key={it.name} guest={it} startsOpen={guests.value.length <= MOST_UNFOLDED} />
        ))}
        {absentGuests.value.length > 0 && <Absent paths={absentGuests.value} />}
      </div>
    </>
  );
}

function headline(all: Guest[]): string {
  if (all.length === 0) return "No guests";
  const leftOut = all.filter((it) => it.left_out).length;
  const faulty = all.filter((it) => it.faults.length > 0).length;
  const parts = [counted(all.length, "guest"), leftOut && `${leftOut} left out`, faulty && `${faulty} with faults`];
  return parts.filter(Boolean).join(", ");
}

function Entry({ guest, startsOpen }: { guest: Guest; startsOpen: boolean }) {
  const isOpen = useSignal(startsOpen);
  const { name, left_out, places, objects, faults } = guest;
  const trouble = left_out ? "left out" : faults.length > 0 && counted(faults.length, "fault");
  return (
    <details class="guest" open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>
        <b>{name}</b>{" "}
        {!left_out && (
          <span class="faint">{`${counted(places.length, "place")}, ${counted(objects.length, "object")}`}</span>
        )}{" "}
        {trouble && <em>{trouble}</em>}
      </summary>
      {isOpen.value && <Account guest={guest} />}
    </details>
  );
}

function Account({ guest }: { guest: Guest }) {
  const { name, path, left_out, faults } = guest;
  const again = left_out ? "Try again" : "Start afresh";
  return (
    <>
      <dl>
        <Row term="Files" items={scripts.value.filter((it) => isWithin(it, path)).map(fileLink)} />
        {!left_out && <Holdings guest={guest} />}
      </dl>
      {(left_out ? [left_out] : faults).map((it) => (
        <ProblemReport problem={it} />
      ))}
      <p class="row">
        <button aria-label={`${again}: ${name}`} disabled={!isOnDesk(path)} onClick={() => void startAfresh(guest)}>
          {again}
        </button>
        <button aria-label={`Dismiss ${name}`} onClick={() => void dismiss(guest)}>
          Dismiss
        </button>
      </p>
    </>
  );
}

function Holdings({ guest }: { guest: Guest }) {
  const { name, classes, places, objects, share, skipped_turns, dropped_lines } = guest;
  const classLink = (own: string) => {
    const declared = survey.value?.classes.find((it) => it.name === `${name}::${own}`)?.declared;
    return <code>{declared ? <SourceLink span={declared}>{own}</SourceLink> : own}</code>;
  };
  const objectLink = (object: Mention) => <ObjectLink object={object} />;
  const lost = [skipped_turns && counted(skipped_turns, "turn"), dropped_lines && counted(dropped_lines, "line")];
  return (
    <>
      <Row term="Classes" items={classes.map(classLink)} />
      <Row term="Places" items={places.map(objectLink)} />
      <Row term="Objects" items={objects.map(objectLink)} />
      <Row
        term="Share"
        items={share.map(shareUsed).map((it) => (
          <span class="amount">{it}</span>
        ))}
      />
      <Row term="Missed" items={lost.filter(Boolean)} />
    </>
  );
}

function fileLink(path: string) {
  return <Link onClick={() => showFile(path)}>{path}</Link>;
}

function Row({ term, items }: { term: string; items: ComponentChildren[] }) {
  const isWhole = useSignal(false);
  if (items.length === 0) return null;
  const shown = isWhole.value ? items : items.slice(0, MOST_LISTED);
  const more = items.length - shown.length;
  return (
    <>
      <dt class="faint">{term}</dt>
      <dd>
        {shown.map((it, index) => [index > 0 && ", ", it])}
        {more > 0 && [" and ", <Link onClick={() => (isWhole.value = true)}>{more} more</Link>]}
      </dd>
    </>
  );
}

function Absent({ paths }: { paths: string[] }) {
  return (
    <>
      <h3>On the desk, but not in the world</h3>
      {paths.map((path) => (
        <p class="row absent" key={path}>
          <span>
            {likelyName(path)} <span class="faint">{path}</span>
          </span>
          {project.value.guests.includes(path) && (
            <button aria-label={`Stop trying ${path}`} onClick={() => forgetGuest(path)}>
              Stop trying
            </button>
          )}
          <button aria-label={`Invite ${path}`} onClick={() => void inviteGuests([path])}>
            Invite
          </button>
        </p>
      ))}
      {paths.length > 1 && (
        <p class="row">
          <button onClick={() => void inviteGuests(paths)}>Invite them all</button>
          <small class="faint">The world starts afresh.</small>
        </p>
      )}
    </>
  );
}
