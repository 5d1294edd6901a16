// The paths of the user's files, which have `/` between their parts on every system.

export function isPlainPath(path: string): boolean {
  return path.split("/").every((part) => /^[^.\\\0][^\\\0]*$/.test(part));
}

export function isTranscript(path: string): boolean {
  return path.endsWith(".transcript");
}

/** Whether `path` is `outer` itself, or is in that folder. */
export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}/`);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Empty for a file at the top. */
export function folderOf(path: string): string {
  return path.split("/").slice(0, -1).join("/");
}

/** The path that `relative` means, when it is written in the file `from`. */
export function resolve(relative: string, from: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of relative.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** The first of `bard.rhai`, `bard-2.rhai` and so on that is not taken. */
export function freePath(path: string, isTaken: (path: string) => boolean): string {
  let free = path;
  for (let number = 2; isTaken(free); number++) free = path.replace(/(\.\w+)?$/, `-${number}$1`);
  return free;
}
