// The running story's pictures and sounds. Only the engine knows which file a name means.

import { computed, signal, type Signal } from "@preact/signals";
import { ask, journal } from "./commands";
import { survey } from "./state";

const givenFiles = computed(() => journal.value.calls.findLast((it) => it.call === "set_files"));
const runningProject = computed(() => survey.value && JSON.stringify(survey.value.project));
/** A new object whenever a name might mean other bytes. Nothing until a world is running. */
const sources = computed(() => runningProject.value && { files: givenFiles.value });

const known = new Map<string, { askedOf: unknown; address: Signal<string | undefined> }>();

/** It reads signals, so whatever draws with it is drawn again when the engine has answered. */
export function addressOf(file: string): string | undefined {
  const { askedOf, address = signal<string | undefined>(undefined) } = known.get(file) ?? {};
  known.set(file, { askedOf: sources.value, address });
  if (sources.value && sources.value !== askedOf) {
    ask({ call: "media", file }, "media").then(
      (reply) => (address.value = reply.address),
      () => (address.value = undefined),
    );
  }
  return address.value;
}
