// The host's connection, and what it has last been told.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Connection } from "../served/connection";
import { serverOf } from "../served/links";
import type { Overview, Request } from "../served/protocol";
import { Seat } from "../served/seat";

export const connection = new Connection(serverOf(location.href), "host");
export const seat = new Seat(connection);
export const overview = signal<Overview | undefined>(undefined);
/** Why the host's last action failed. */
export const complaint = signal<string | undefined>(undefined);

export async function fetchOverview(): Promise<void> {
  overview.value = (await connection.ask({ request: "overview" })).value;
}

/** Answers nothing if it failed, and then the page says why. */
export async function act<Asked extends Request>(request: Asked) {
  complaint.value = undefined;
  try {
    const answer = await connection.ask(request);
    fetchOverview().catch(() => undefined);
    return answer;
  } catch (error) {
    complaint.value = (error as Error).message;
    return undefined;
  }
}

/** Fetches now, and again after each pause while the page is in view. A failure leaves what was there. */
export function usePolling(fetch: () => Promise<void>, pauseMs: number, inputs: unknown[] = []): void {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    const poll = async () => {
      if (!document.hidden) await fetch().catch(() => undefined);
      if (isWanted) timer = setTimeout(() => void poll(), pauseMs);
    };
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, inputs);
}
