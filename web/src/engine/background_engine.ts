// Work in an engine apart from the running world: a check, a run of tests, a search, or an old command's messages.

import { Engine, type ReplyOf } from "./engine";
import { compiled } from "./module";
import type { Call, Reply } from "./protocol";

export class BackgroundEngine {
  private engine?: Engine;
  private isBusy = false;

  constructor(private readonly hearProgress?: (share: number) => void) {}

  /** Makes the `earlier` calls, and answers the last. One that is still under way is stopped. */
  async run<Kind extends Reply["reply"]>(earlier: Call[], call: Call, kind: Kind): Promise<ReplyOf<Kind>> {
    const runtime = await compiled;
    if (this.isBusy) this.stop();
    const engine = this.engine?.isAlive ? this.engine : (this.engine = new Engine(runtime, this.hearProgress));
    this.isBusy = true;
    try {
      for (const it of earlier) await engine.send(it);
      return await engine.ask(call, kind);
    } finally {
      if (this.engine === engine) this.isBusy = false;
    }
  }

  stop(): void {
    this.engine?.stop();
  }
}
