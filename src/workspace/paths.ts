// Comparisons of absolute, normalised paths, by whole segments.

export const MAX_PATH_LENGTH = 4096;

export function isWithin(path: string, directory: string): boolean {
  if (!path.startsWith(directory)) return false;
  return path.length === directory.length || path[directory.length] === "/" || directory === "/";
}

export function isWithinAny(path: string, directories: readonly string[]): boolean {
  return directories.some((directory) => isWithin(path, directory));
}

/** The path from the first of the directories that holds it; empty for the directory itself. */
export function relativeToAny(path: string, directories: readonly string[]): string | undefined {
  const directory = directories.find((candidate) => isWithin(path, candidate));
  return directory === undefined ? undefined : path.slice(directory === "/" ? 1 : directory.length + 1);
}

/** A path in the form in which this platform's usual file system compares it. */
export function foldCase(path: string): string {
  return process.platform === "darwin" || process.platform === "win32" ? path.toLowerCase() : path;
}

/** The same, and one form for `é`, which macOS and a keyboard encode differently. For restrictions. */
export function comparable(path: string): string {
  return foldCase(path).normalize();
}
