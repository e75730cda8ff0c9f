// The processes beneath one that the harness started, from Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";

export interface Child {
  readonly pid: number;
  /** It has ended, and waits for its parent to collect its status. */
  readonly isZombie: boolean;
}

export function childrenOf(parent: number): Child[] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => {
      const [state, parentId] = statusOf(Number(name));
      return Number(parentId) === parent ? [{ pid: Number(name), isZombie: state === "Z" }] : [];
    });
}

export function isLive(pid: number): boolean {
  const [state = "Z"] = statusOf(pid);
  return state !== "Z";
}

export function inferenceOf(parent: number): number | undefined {
  return childrenOf(parent).find(({ pid }) => read(pid, "cmdline").includes("inference/main.ts"))?.pid;
}

/** The fields after the program's name, which may itself hold spaces and brackets. */
function statusOf(pid: number): string[] {
  return /.*\) (.*)/s.exec(read(pid, "stat"))?.[1]?.split(" ") ?? [];
}

/** Empty for a process that has gone. */
function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}
