// Who has lately moved, for the map to follow.

import { signal } from "@preact/signals";
import type { Mention, Survey } from "../engine/protocol";
import { inspected, survey } from "./state";

/** The ids of those whom the latest move took elsewhere. The first is the one to follow. */
export const movers = signal<number[]>([]);

let whereabouts = new Map<string, number>();

/** Another world gives the same ids to other people. */
function identity({ id, name }: Mention): string {
  return `${id} ${name}`;
}

function notice({ places, prompt }: Survey): void {
  const before = whereabouts;
  whereabouts = new Map(places.flatMap((place) => place.people.map((it) => [identity(it), place.object.id])));
  const people = places.flatMap((it) => it.people);
  if (!people.some((it) => before.has(identity(it)))) {
    movers.value = [];
    return;
  }
  const moved = people.filter((it) => before.get(identity(it)) !== whereabouts.get(identity(it)));
  // In play, the prompt names the player.
  const favourite =
    moved.find((it) => prompt.includes(it.name)) ??
    moved.find((it) => it.id === inspected.peek()) ??
    moved.find((it) => it.id === movers.peek()[0]) ??
    moved[0];
  if (favourite) movers.value = [favourite, ...moved.filter((it) => it !== favourite)].map((it) => it.id);
}

survey.subscribe((now) => {
  if (now) notice(now);
});
