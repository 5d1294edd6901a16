// The user's settings, and the program that they name.

import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

function setting(name: "path" | "world"): string {
  return vscode.workspace.getConfiguration("askworld").get(name, "").trim();
}

/** Where a relative path in a setting starts. */
export function baseFolder(): string {
  return vscode.workspace.workspaceFolders?.find((it) => it.uri.scheme === "file")?.uri.fsPath ?? homedir();
}

export function chosenWorld(): string | undefined {
  return setting("world") || undefined;
}

/** The program's full path. If there is no such program, this tells the user what to do. */
export async function findProgram(): Promise<string | undefined> {
  const chosen = setting("path") || "askworld";
  const isBareName = path.basename(chosen) === chosen;
  const wanted = isBareName ? chosen : path.resolve(baseFolder(), chosen.replace(/^~(?=[/\\])/, homedir));
  const program = await which(wanted, { nothrow: true });
  if (program === null) {
    void reportMissing(isBareName ? `"${wanted}" is not on the PATH` : `there is no program at ${wanted}`);
    return undefined;
  }
  return program;
}

async function reportMissing(cause: string): Promise<void> {
  const text = `askworld was not found: ${cause}. Install it, or give its path in the setting askworld.path.`;
  if (await vscode.window.showErrorMessage(text, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "askworld.path");
  }
}
