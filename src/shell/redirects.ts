import type { Redirect, Redirection } from "unbash";
import { FETCHED, isLiteral, obscure, UNKNOWN } from "../effects/markers.ts";
import { markOwnInputs, since } from "../effects/ordering.ts";
import { resolvePath } from "../effects/recorder.ts";
import { isNeverWritten } from "./conditions.ts";
import type { Expansion } from "./expand.ts";
import { type Frame, Output } from "./frame.ts";
import { type Flow, joinFlows } from "./scope.ts";
import { markAltered } from "./search-output.ts";

const SOCKET = /^\/dev\/(tcp|udp)\//;
const OWN_STREAM = /^\/dev\/(std(out|err)|fd\/([12]|\d{4,}))$/;

/** Runs a command with its redirects in place, and records the files that they open. */
export function withRedirects(
  redirects: readonly Redirection[],
  expansion: Expansion,
  run: (frame: Frame) => Flow,
): Flow {
  const { frame } = expansion;
  if (redirects.length === 0) return run(frame);
  const { files } = frame.recorder.effects;
  const first = files.length;
  const streams = new Streams(expansion);
  for (const redirect of redirects) streams.apply(redirect);
  const before = expansion.scope;
  const flow = run({ ...frame, stdin: streams.stdin, stdout: streams.stdout });
  const last = files.length;
  streams.close();
  if (files.length > last || streams.feedsProcess) markAltered(files, first, last);
  markOwnInputs(files, since(last, files), () => files.slice(first, last));
  // When a file cannot be opened, the command does not run.
  return streams.opensFile ? joinFlows(flow, { ok: [], failed: [before] }) : flow;
}

class Streams {
  stdin: string | undefined;
  stdout: Output;
  opensFile = false;
  /** It is redirected into a process substitution. */
  feedsProcess = false;
  readonly #expansion: Expansion;
  readonly #writes: { path: string; appends: boolean; output?: Output }[] = [];
  #crossed = false;

  constructor(expansion: Expansion) {
    this.#expansion = expansion;
    this.stdin = expansion.frame.stdin;
    this.stdout = expansion.frame.stdout;
  }

  apply(redirect: Redirection): void {
    const { descriptor } = redirect;
    const stream = descriptor && (descriptor.type === "FileDescriptor" ? descriptor.value : -1);
    if (redirect.type === "Redirect") {
      for (const path of redirect.target ? this.#expansion.fields(redirect.target, []) : []) {
        this.#open(redirect, stream ?? (redirect.operator.startsWith("<") ? 0 : 1), path);
      }
      return;
    }
    const text =
      redirect.type === "HereDoc"
        ? this.#expansion.hereDocument(redirect)
        : `${redirect.target ? this.#expansion.text(redirect.target) : ""}\n`;
    if (!stream) this.stdin = text;
  }

  #open({ operator }: Redirect, stream: number, path: string): void {
    const { recorder, role, stdout } = this.#expansion.frame;
    const { cwd } = this.#expansion.scope;
    if (SOCKET.test(path)) {
      recorder.reach("a redirect opens a network connection", role === "direct");
      this.stdin = FETCHED;
    } else if (
      (operator.endsWith("&") && /^(\d+-?|-)$/.test(path)) ||
      (OWN_STREAM.test(path) && operator !== "<")
    ) {
      this.feedsProcess ||= /\d{4}$/.test(path);
      // Streams that are crossed can carry anything.
      if (stream === 0) this.stdin = obscure(this.stdin ?? "");
      else this.#crossed ||= this.stdout === stdout;
    } else if (operator.startsWith("<")) {
      this.opensFile ||= path !== "/dev/null";
      recorder.touch("read", path, cwd, { byShell: role === "direct" });
      if (stream === 0) this.stdin = path === "/dev/null" ? "" : recorder.contentOf(resolvePath(path, cwd));
      // Through /dev/stdout, a file that stands in for an output can be opened again for writing.
      if (operator === "<>" || stream === 1 || stream === 2)
        this.#writes.push({ path, appends: stream === 0 });
    } else {
      this.opensFile ||= path !== "/dev/null";
      const output = stream === 1 ? new Output() : undefined;
      this.stdout = output ?? this.stdout;
      this.#writes.push({ path, appends: operator.endsWith(">>"), output });
    }
  }

  close(): void {
    const { recorder, role, stdout } = this.#expansion.frame;
    const { cwd } = this.#expansion.scope;
    if (this.#crossed || (this.opensFile && this.stdout === stdout)) stdout.add(UNKNOWN, true);
    const byShell = role === "direct";
    for (const { path, appends, output } of this.#writes) {
      if (isNeverWritten(resolvePath(path, cwd), this.#expansion.scope)) continue;
      const content = output?.text;
      const outputOf = isLiteral(content ?? "") ? undefined : recorder.effects.commands.at(-1)?.written;
      recorder.touch("write", path, cwd, {
        byShell,
        content,
        outputOf,
        keeps: appends,
        blanks: content?.trim() === "",
      });
    }
  }
}
