// The one client of `askworld serve`. Once it has joined, it keeps itself joined.
// The server ends requests in the order that they were sent, so a queue pairs each with its answer.

import { batch, signal } from "@preact/signals";
import { storedText, storeText } from "../parts/stored_text";
import { sentence } from "../parts/wording";
import type {
  CourseView,
  Credentials,
  Download,
  HostsWorld,
  Moment,
  Notice,
  Overview,
  Refusal,
  Request,
  SaidLine,
  SeatView,
  ServedFault,
  Version,
} from "./protocol";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;
/** A phone that changes network is never told that its socket is dead. */
const LONGEST_SILENCE_MS = 20_000;

/** What each request answers, if anything. */
interface Values {
  scene: SeatView;
  versions: Version[];
  version: Record<string, string>;
  world: HostsWorld;
  overview: Overview;
  course: CourseView;
  said: SaidLine[];
  moments: Moment[];
  download: Download;
}

interface Answer<Kind = unknown> {
  text: string | null;
  value: Kind extends keyof Values ? Values[Kind] : unknown;
}

type Welcome = Extract<Notice, { event: "welcome" }>;
/** What may come at any time. */
export type News = Exclude<Notice, { event: "welcome" | "answer" | "failed" | "closed" }>;

/** The server words its errors for a terminal. */
function inSentences({ message, notes }: ServedFault): string {
  return [message, ...notes.map((it) => it.replace(/^(help|note): /, ""))].map(sentence).join(" ");
}

export class Failure extends Error {
  constructor(
    readonly fault: ServedFault,
    readonly refusal: Refusal | null,
  ) {
    super(inSentences(fault));
  }
}

class Disconnected extends Error {
  constructor(wasSent: boolean) {
    super(
      wasSent
        ? "The connection dropped, so that may not have arrived."
        : "The connection is down, so that was not sent.",
    );
  }
}

export class Connection {
  /** `down` is between tries. `out` waits for the user. */
  readonly state = signal<"out" | "joining" | "joined" | "down">("out");
  /** It stays while the connection is down. */
  readonly welcome = signal<Welcome | undefined>(undefined);
  /** Why it is `out`, or `down`. */
  readonly trouble = signal<string | undefined>(undefined);
  onNews: (news: News) => void = () => undefined;

  private socket?: WebSocket;
  private credentials: Credentials = {};
  private waiting: { resolve: (answer: Answer) => void; reject: (error: Error) => void }[] = [];
  private lastNumber = 0;
  private retryMs = FIRST_RETRY_MS;
  private retryTimer?: ReturnType<typeof setTimeout>;
  private silenceTimer?: ReturnType<typeof setTimeout>;

  /** The host is kept apart, since a teacher often plays in the same browser. */
  constructor(
    readonly server: string,
    private readonly role: "member" | "host",
  ) {
    const retryNow = () => this.state.peek() === "down" && !document.hidden && this.open();
    addEventListener("online", retryNow);
    document.addEventListener("visibilitychange", retryNow);
  }

  /** A member's token, or the host's key. */
  get keptSecret(): string | undefined {
    return storedText(this.storageKey);
  }

  /** Joins with that secret, or else the kept one. With neither it stays `out`. */
  resume(secret = this.keptSecret): void {
    if (secret) this.join(this.role === "host" ? { code: secret } : { token: secret });
  }

  join(credentials: Credentials): void {
    this.credentials = credentials;
    this.trouble.value = undefined;
    this.state.value = "joining";
    this.open();
  }

  /** Leaves, and forgets the way back in. */
  forget(): void {
    storeText(this.storageKey, undefined);
    this.leave(undefined);
  }

  ask<Asked extends Request>(request: Asked): Promise<Answer<Asked["request"]>> {
    if (this.state.peek() !== "joined") return Promise.reject(new Disconnected(false));
    if (this.waiting.length === 0) this.expectReply();
    this.socket?.send(JSON.stringify(request));
    const answer = new Promise<Answer>((resolve, reject) => this.waiting.push({ resolve, reject }));
    return answer as Promise<Answer<Asked["request"]>>;
  }

  private get storageKey(): string {
    return `askworld ${this.role} of ${this.server}`;
  }

  /** With none, a name is being claimed. */
  private get secret(): string | undefined {
    return this.role === "host" ? this.credentials.code : this.credentials.token;
  }

  private open(): void {
    this.close();
    try {
      this.socket = new WebSocket(new URL("ws", this.server).href.replace(/^http/, "ws"));
    } catch {
      return this.leave("A page from https cannot reach a server on http. Open the join link itself.");
    }
    const join: Request = { request: "join", ...this.credentials, since: this.lastNumber };
    this.socket.onopen = () => this.socket?.send(JSON.stringify(join));
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data as string) as Notice);
    this.socket.onclose = () => this.retryLater();
    this.expectReply();
  }

  private close(): void {
    clearTimeout(this.retryTimer);
    clearTimeout(this.silenceTimer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(new Disconnected(true));
  }

  private expectReply(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(() => this.retryLater(), LONGEST_SILENCE_MS);
  }

  private retryLater(reason?: string): void {
    if (!this.secret) return this.leave(reason ?? this.unreachable());
    this.close();
    this.trouble.value = reason ?? (this.welcome.peek() ? undefined : this.unreachable());
    this.state.value = "down";
    // At random, so that a class does not come back all at once.
    this.retryTimer = setTimeout(() => this.open(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  }

  /** A browser does not tell a page why a socket was refused. */
  private unreachable(): string {
    const isElsewhere = new URL(this.server).origin !== location.origin;
    const advice = ` To let this page in, the host must start it with --allow-origin ${location.origin}.`;
    return `The server cannot be reached.${isElsewhere ? advice : ""}`;
  }

  private leave(reason: string | undefined): void {
    this.close();
    this.lastNumber = 0;
    batch(() => {
      this.state.value = "out";
      this.welcome.value = undefined;
      this.trouble.value = reason;
    });
  }

  private receive(notice: Notice & { number?: number }): void {
    clearTimeout(this.silenceTimer);
    this.lastNumber = notice.number ?? this.lastNumber;
    switch (notice.event) {
      case "welcome":
        this.enter(notice);
        break;
      case "answer":
        this.waiting.shift()?.resolve(notice);
        break;
      case "failed":
        if (this.state.peek() !== "joined") return this.takeRefusal(inSentences(notice.fault), notice.refusal);
        this.waiting.shift()?.reject(new Failure(notice.fault, notice.refusal));
        break;
      case "closed":
        return notice.may_return ? this.retryLater(sentence(notice.text)) : this.leave(sentence(notice.text));
      default:
        this.onNews(notice);
    }
    if (this.waiting.length > 0) this.expectReply();
  }

  private enter(welcome: Welcome): void {
    if (this.role === "member") this.credentials = { token: welcome.token };
    storeText(this.storageKey, this.secret);
    this.retryMs = FIRST_RETRY_MS;
    batch(() => {
      this.welcome.value = welcome;
      this.trouble.value = undefined;
      this.state.value = "joined";
    });
  }

  private takeRefusal(reason: string, refusal: Refusal | null): void {
    if (refusal === "limit" || refusal === "disk") return this.retryLater(reason);
    // A bad link must not cost this browser the good token that it has.
    const isEnded = (refusal === "token" || refusal === "code") && this.secret === this.keptSecret;
    if (isEnded) storeText(this.storageKey, undefined);
    this.leave(reason);
  }
}
