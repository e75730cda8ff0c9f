// The machines that a command names by their host alone, and not in a URL.
import type { PlainCommand } from "../spelling/plain-command.ts";
import { connectsTo } from "./address.ts";

/** The first operand is a host. */
const LOGS_IN = /^(ssh|autossh|mosh|sftp|ssh-copy-id|rsh|rlogin|telnet|nc|ncat|netcat|ftp|lftp)$/;
/** An operand such as `host:path` is on another machine. */
const COPIES = /^(scp|rsync|sshfs|git)$/;
/** A word such as `host=name` is a setting of the connection. */
const TAKES_SETTINGS = /^(psql|pgcli|pg_\w+|ssh|scp|sftp)$/;
const HOST_OPTION = /^(-[hJ]|--host(name)?)$/;
const PORT_OPTION = /^(-[pP]|--port)$/;
const HOST_SETTING = /(?<=(?:^| )host(?:name)?=)\S+/gi;
const LOGIN = /^(?:[^@/\s]+@)?([\w.-]+)(?::(\d+)$|:|$)/;

/** Each as `host` or `host:port`. */
export function hostsOf({ program, words, options, mayBeValues }: PlainCommand): string[] {
  const valuesOf = (given: typeof options): string[] =>
    given.flatMap(({ value, next }) => value ?? next ?? []);
  const named = (pattern: RegExp): typeof options =>
    options.filter(({ names }) => names.some((name) => pattern.test(name)));
  // After an option that the table does not list, a word may be its value or the host.
  const first = LOGS_IN.test(program) ? words.findIndex((word) => !mayBeValues.has(word)) : undefined;
  const leading = first === undefined ? [] : words.slice(0, first === -1 ? undefined : first + 1);
  const settings = TAKES_SETTINGS.test(program) ? [...words, ...valuesOf(options)] : [];
  const logins = [
    ...leading,
    ...(COPIES.test(program) ? words.filter((word) => /^[^/]*:(?!\/\/)/.test(word)) : []),
    ...valuesOf([...named(HOST_OPTION), ...options.filter(({ role }) => role === connectsTo)]),
    ...settings.flatMap((setting) => setting.match(HOST_SETTING) ?? []),
  ];
  const givenPort = valuesOf(named(PORT_OPTION)).find((value) => /^\d+$/.test(value));
  return logins.flatMap((login) => {
    const [, host, port = givenPort] = LOGIN.exec(login) ?? [];
    return host === undefined ? [] : `${host}${port ? `:${port}` : ""}`;
  });
}
