// Keeps one `askworld lsp` running, with the current settings.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { baseFolder, chosenWorld, findProgram } from "./settings";

export class LanguageServer {
  private client?: LanguageClient;
  /** Starts and stops wait their turn, since a setting may change while the server is starting. */
  private queue = Promise.resolve();

  constructor(private readonly log: vscode.OutputChannel) {}

  restart(): Promise<void> {
    void this.stop();
    return this.enqueue(() => this.start());
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose();
    });
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error) => this.log.appendLine(String(error)));
    return this.queue;
  }

  private async start(): Promise<void> {
    // The server runs the top level of the user's scripts.
    const command = vscode.workspace.isTrusted && (await findProgram());
    if (!command) {
      return;
    }
    const world = chosenWorld();
    this.client = new LanguageClient(
      "askworld",
      { command, args: world ? ["lsp", world] : ["lsp"], options: { cwd: baseFolder() } },
      { documentSelector: [{ scheme: "file", language: "rhai" }], outputChannel: this.log },
    );
    await this.client.start();
  }
}
