import { dirname } from "node:path";

/** The path and each directory above it, nearest first. */
export function lineage(path: string): string[] {
  const paths = [path];
  for (let above = dirname(path); above !== paths.at(-1); above = dirname(above)) paths.push(above);
  return paths;
}
