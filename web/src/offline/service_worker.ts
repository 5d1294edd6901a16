// Keeps the workbench for use offline. It answers for the workbench's page and its assets, and for nothing else.
// The page comes from the network when it can, so a new version shows at once, as does another server on this origin.
// A new worker waits until the old one's pages have closed, and only then drops their assets.

import { clientsClaim } from "workbox-core";
import { precache, PrecacheFallbackPlugin, type PrecacheEntry } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkOnly } from "workbox-strategies";

declare const self: { __WB_MANIFEST: PrecacheEntry[] };

const PATIENCE_SECONDS = 5;
const root = new URL(".", location.href).pathname;

precache(self.__WB_MANIFEST);
clientsClaim();

registerRoute(
  ({ request, url }) => request.mode === "navigate" && [root, `${root}index.html`].includes(url.pathname),
  new NetworkOnly({
    networkTimeoutSeconds: PATIENCE_SECONDS,
    plugins: [new PrecacheFallbackPlugin({ fallbackURL: "index.html" })],
  }),
);

// An asset's name changes with its contents, so any copy will do, even one that a waiting worker has fetched.
registerRoute(
  ({ sameOrigin, url }) => sameOrigin && url.pathname.startsWith(`${root}assets/`),
  async ({ request }) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request),
);
