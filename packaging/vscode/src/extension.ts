// What VS Code calls when the extension starts and ends.

import * as vscode from "vscode";
import { promptLine, testLine } from "./command_lines";
import { LanguageServer } from "./language_server";
import { runInTerminal } from "./terminal";

let server: LanguageServer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("askworld");
  server = new LanguageServer(log);
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("askworld.openPrompt", (file?: vscode.Uri) =>
      runInTerminal("Prompt", promptLine, file),
    ),
    vscode.commands.registerCommand("askworld.runTests", (file?: vscode.Uri) => runInTerminal("Tests", testLine, file)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server?.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("askworld")) {
        void server?.restart();
      }
    }),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
