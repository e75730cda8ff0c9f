import { isLiteral } from "../../markers.ts";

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
