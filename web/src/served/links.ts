// The links that let people in. Their secrets follow `#`, which a browser sends to no server.

type SecretKind = "code" | "token" | "key";
export type Secrets = Partial<Record<SecretKind, string>>;

/** The folder that an address is in. Every page of a server is in the one folder. */
export function serverOf(address: string): string {
  return new URL(".", address).href;
}

export function linkWith(server: string, kind: SecretKind, secret: string): string {
  return `${server.replace(/\/?$/, "/")}#${kind}=${encodeURIComponent(secret)}`;
}

export function secretsIn(address: string): Secrets {
  return Object.fromEntries(new URLSearchParams(new URL(address).hash.slice(1)));
}

/** Takes them out of the address bar. The join code outlasts a reload, since it waits for a name. */
export function takeSecrets(): Secrets {
  const secrets = { ...(history.state as Secrets | null), ...secretsIn(location.href) };
  history.replaceState({ code: secrets.code }, "", location.pathname + location.search);
  // A link that is opened in this tab changes only that part, and so would not load the page.
  addEventListener("hashchange", () => location.reload());
  return secrets;
}
