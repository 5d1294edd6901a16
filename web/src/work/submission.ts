// The student's own scripts, in a zip that `askworld mark` knows by their name.

import { signal } from "@preact/signals";
import { strToU8, zipSync } from "fflate";
import { download } from "../parts/download";
import { storedText, storeText } from "../parts/stored_text";
import { someOf } from "../parts/wording";
import { assignmentFile, studentsScripts } from "./assignment_files";
import { folderOf, isWithin } from "./paths";
import { notice } from "./state";

const NAME_KEY = "askworld student's name";
const LABEL_FILE = "submission.json";

export const studentsName = signal(storedText(NAME_KEY));

function askForName(): string | undefined {
  const name = prompt("Your name, as your teacher knows it:", studentsName.value ?? "")?.trim();
  if (!name) return undefined;
  studentsName.value = name;
  storeText(NAME_KEY, name);
  return name;
}

export function downloadSubmission(): void {
  downloadAs(studentsName.value ?? askForName());
}

function downloadAs(name: string | undefined): void {
  if (!name) return;
  const folder = folderOf(assignmentFile.value?.path ?? "");
  const pathInZip = (path: string) => (isWithin(path, folder) ? path.slice(folder.length + 1) : path);
  const scripts = studentsScripts.value.map(({ path, text }) => [pathInZip(path), strToU8(text)] as const);
  const zip = zipSync({ [LABEL_FILE]: strToU8(JSON.stringify({ name })), ...Object.fromEntries(scripts) });
  const fileName = `${name.replaceAll(/[\p{C}\\/:*?"<>|]|^\./gu, "-")}.zip`;
  download(fileName, zip.slice());
  notice.value = {
    text: `Hand in ${fileName}. It holds ${someOf(scripts.map(([path]) => path))}.`,
    remedy: { label: "Use another name", act: () => downloadAs(askForName()) },
  };
}
