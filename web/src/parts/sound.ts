// Plays sounds by their addresses. One that is asked for again starts over, and is never heard twice at once.

const playing = new Map<string, HTMLAudioElement>();

export function playSound(address: string): void {
  playing.get(address)?.pause();
  const audio = new Audio(address);
  playing.set(address, audio);
  // A sound that the browser cannot play still has its description.
  audio.play().catch(() => undefined);
}

export function stopSounds(): void {
  for (const audio of playing.values()) audio.pause();
  playing.clear();
}
