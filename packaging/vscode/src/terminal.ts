// Runs askworld on the current file, in a terminal.
// It is a process task: no shell reads the arguments, and the output stays after the program has ended.

import * as path from "node:path";
import * as vscode from "vscode";
import type { ChosenWorld, CommandLine } from "./command_lines";
import { baseFolder, chosenWorld, findProgram } from "./settings";

type ChooseLine = (file: string, world?: ChosenWorld) => CommandLine | undefined;

export async function runInTerminal(title: string, chooseLine: ChooseLine, clicked?: vscode.Uri): Promise<void> {
  const uri = clicked ?? vscode.window.activeTextEditor?.document.uri;
  const name = chosenWorld();
  const world = name === undefined ? undefined : { name, folder: baseFolder() };
  const line = uri?.scheme === "file" ? chooseLine(uri.fsPath, world) : undefined;
  if (!line) {
    void vscode.window.showErrorMessage("askworld needs a world: open a saved .rhai file, and try again.");
    return;
  }
  const program = await findProgram();
  if (!program) {
    return;
  }
  const label = `${title}: ${path.basename(line.folder)}`;
  // With no folder open, VS Code starts a task only in the home folder.
  const cwd = vscode.workspace.workspaceFolders?.length ? line.folder : baseFolder();
  const execution = new vscode.ProcessExecution(program, line.args, { cwd });
  const definition = { type: "askworld", args: line.args };
  const task = new vscode.Task(definition, vscode.TaskScope.Workspace, label, "askworld", execution, []);
  task.presentationOptions = { panel: vscode.TaskPanelKind.Dedicated, clear: true, focus: true, echo: false };
  await vscode.tasks.executeTask(task);
}
