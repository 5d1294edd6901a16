// Counts and lists, for sentences.

import type { Share } from "../engine/protocol";

const MOST_LISTED = 5;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function someOf(items: string[], separator = ", "): string {
  const more = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(separator) + (more > 0 ? `${separator}and ${more} more` : "");
}

export function shareUsed({ unit, used, most }: Share): string {
  return `${used.toLocaleString("en")} of ${most.toLocaleString("en")} ${unit}`;
}

export function sentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.!?]$/.test(clause) ? "" : ".");
}
