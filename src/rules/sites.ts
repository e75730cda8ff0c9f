// Matching a site, which is a host with an optional port and path, against the addresses in a call.
import { unescape as decodeUrl } from "node:querystring";
import { redactForLog } from "../../shared/secrets/redact.ts";
import type { Action } from "../action/action.ts";
import { display, isLiteral } from "../effects/markers.ts";
import { hostsOf } from "../programs/network/hosts.ts";
import { plainCommand } from "../programs/spelling/plain-command.ts";

/** Every rule asks about the same commands. */
const hosts = new WeakMap<object, readonly string[]>();

export interface Site {
  /** In lower case. It may start with `*.`, which stands for any subdomain. */
  readonly host: string;
  readonly port: string;
  /** Without a slash at the end, so empty for the whole host. */
  readonly path: string;
}

const SITE =
  /^(?:https?:\/\/)?((?:\*\.)?[a-z\d_-]+(?:\.[a-z\d_-]+)*|\[[\da-f:]+\])\.?(?::(\d+))?(\/[^\s?#*]*)?$/i;
/** No user, no backslash and no list, since clients differ on where such an address leads. */
const PLAIN_ADDRESS = /^(https?:\/\/)?[a-z\d.-]+(:\d+)?([/?#][^\s\\{}]*)?$/i;
/** What a server may take for a way out of a directory. */
const CLIMBS = /\.\.|%(2e|2f|5c|25)|[;[]/i;
const UNKNOWN_SUBDOMAIN = /(?<=^|:\/\/)…(?=[\w-]{0,63}\.)/;
const ADDRESS_IN_TEXT = /\b[a-z]{2,8}:\/\/[^\s'"`)<>]+|(?<=\bgit@)[\w.-]+:[^\s'"]*/gi;

export function parseSite(text: string): Site | undefined {
  const [, host, port = "", path = ""] = SITE.exec(text) ?? [];
  return host === undefined ? undefined : { host: host.toLowerCase(), port, path: path.replace(/\/$/, "") };
}

export function siteText({ host, port, path }: Site): string {
  return `${host}${port && `:${port}`}${path}`;
}

/** The site that an address asks for, if every client would agree on it and it carries no secret there. */
export function plainSiteOf(address: string): Site | undefined {
  const isPlain = PLAIN_ADDRESS.test(address) && isLiteral(address) && redactForLog(address) === address;
  const url = isPlain ? urlOf(address) : null;
  return url ? { host: url.hostname, port: url.port, path: url.pathname } : undefined;
}

/** For what allows: this very host and port, and nothing that could lead out of the path. */
export function siteAllows(text: string, address: string): boolean {
  const [site, asked] = [parseSite(text), plainSiteOf(address)];
  if (!site || !asked || site.port.replace(/^(80|443)$/, "") !== asked.port) return false;
  const isHost = site.host.startsWith("*.")
    ? asked.host.endsWith(site.host.slice(1))
    : asked.host === site.host;
  const climbs = site.path !== "" && CLIMBS.test(address.replace(/[?#].*/, ""));
  return isHost && !climbs && isBeneath(asked.path, site.path);
}

/** For what asks or denies: subdomains too, any scheme and any case, and a path that is not known yet. */
export function siteRestricts(text: string, address: string): boolean {
  const [known = "", unknown] = display(address).replace(UNKNOWN_SUBDOMAIN, "x").split("…", 2);
  const [site, url] = [parseSite(text), urlOf(known)];
  if (!site || !url) return false;
  const isHost = `.${url.hostname.replace(/\.$/, "")}`.endsWith(`.${site.host.replace(/^\*\./, "")}`);
  const isPort = url.port === site.port || /^(|80|443)$/.test(site.port);
  const [asked, guarded] = [loosely(url.pathname), loosely(site.path)];
  const isPath = isBeneath(asked, guarded) || (unknown !== undefined && guarded.startsWith(asked));
  return isHost && isPort && isPath;
}

/** Without what a server, git, pip or omp's `read` may disregard. */
function loosely(path: string): string {
  return decodeUrl(path)
    .toLowerCase()
    .replace(/\/+/g, "/")
    .replace(/(?<=\w)@.*/, "")
    .replace(/\.git(?=\/|$)|:[^/]{0,64}$/, "");
}

/** Every address that the call may contact, as far as its words say. */
export function addressesIn({
  call,
  commands,
  objections,
  requests,
}: Pick<Action, "call" | "commands" | "objections" | "requests">): string[] {
  // An address that `echo` or `grep` is given leads nowhere.
  const objecting = new Set(objections.map(({ part }) => part));
  const texts = commands
    .filter(
      ({ part, activities }) =>
        (part !== undefined && objecting.has(part)) || activities.includes("uses-network"),
    )
    .map(({ outline }) => outline);
  if (objections.some(({ id, byShell }) => id === "aimed-elsewhere" || byShell)) {
    const { command, env } = Object(call.input);
    texts.push(
      ...(String(command).match(/(?<=\w=["']?)[a-z+]{2,20}:[^\s;&|]+/g) ?? []),
      JSON.stringify(env ?? ""),
    );
  }
  if (call.tool === "eval") texts.push(String(Object(call.input).code));
  else if (!/^(bash|write|edit|apply_patch|grep)$/.test(call.tool))
    texts.push(...(JSON.stringify(call.input)?.match(/(?<=[[:,]")[a-z]+:\/\/[^\s"]+(?=")/gi) ?? []));
  const found = texts.flatMap((text) => text.match(ADDRESS_IN_TEXT) ?? []);
  return [
    ...requests.map(({ address }) => address),
    ...found.map((address) => (address.includes("://") ? address : address.replace(":", "/"))),
  ];
}

/** The machines that the call names without a URL, as `ssh user@host` and `psql -h host` do. */
export function hostsIn({ commands }: Pick<Action, "commands">): string[] {
  return commands
    .filter(({ argv, activities }) => activities.includes("uses-network") || argv[0] === "rsync")
    .flatMap((command) => {
      const found = hosts.get(command) ?? hostsOf(plainCommand(command.argv));
      hosts.set(command, found);
      return found;
    });
}

function urlOf(address: string): URL | null {
  return URL.parse(`https://${address.replace(/^[a-z+]+:\/\//i, "")}`);
}

function isBeneath(path: string, start: string): boolean {
  return `${path}/`.startsWith(`${start}/`);
}
