// Starts and ends the service worker. A browser may have none, or refuse one, and the pages then work online as ever.

export async function keepForOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("service_worker.js");
  } catch {
    // The next visit tries again.
  }
}

/** For the pages of `askworld serve`, whose address a workbench may once have had. */
export async function stopKeepingForOffline(): Promise<void> {
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    if (registration?.scope === new URL(".", location.href).href) await registration.unregister();
  } catch {
    // There is none to end.
  }
}
