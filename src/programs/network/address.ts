import { isLiteral } from "../../effects/markers.ts";
import type { Invocation } from "../language/program.ts";

const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\]|::1|0\.0\.0\.0)$/i;

export function isLoopbackHost(host: string): boolean {
  return LOOPBACK_HOST.test(host);
}

/** Whether an HTTP address, with or without its scheme, plainly names this machine. */
export function isLoopback(address: string): boolean {
  // Only a port may follow the host, so `localhost@other.example` and `localhost{,.example}` fail.
  const host = /^(?:https?:\/\/)?(\[::1\]|[\w.]+)(?::\d+)?(?:[/?]|$)/i.exec(address)?.[1];
  return host !== undefined && isLiteral(address) && isLoopbackHost(host);
}

/** For programs that copy, a path with a colon before its first slash is on another machine. */
export function isRemotePath(path: string): boolean {
  return /^[^/:]*:/.test(path);
}

/** A role for the host of a database client. Even a query carries data there. */
export function connectsTo(run: Invocation, host: string): void {
  if (!host.startsWith("/") && !isLoopbackHost(host)) run.reaches("connects to another machine");
}

/** A role for the name of a database, which may be a whole address: `postgres://user@host/name`, `host=… dbname=…`. */
export function namesDatabase(run: Invocation, name: string): void {
  const inAddress = /^[\w+]+:\/\/(?:[^/@]*@)?([^/?]+?)(?::\d+)?(?:[/?]|$)/.exec(name)?.[1];
  if (inAddress !== undefined) connectsTo(run, inAddress);
  for (const [, host = ""] of name.matchAll(/\bhost(?:addr)? ?= ?([^\s&]*)/g)) connectsTo(run, host);
}
