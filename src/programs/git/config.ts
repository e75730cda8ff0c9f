// Git's settings. Many name a program, so only those known to be harmless are passed over.

import { soundsSecret } from "../../../shared/secrets/words.ts";
import { readText } from "../../workspace/text-file.ts";
import { edits } from "../files/overwrite.ts";
import { reaches } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { changesRepository } from "./paths.ts";

const HARMLESS =
  /^((color|advice|status|log|grep|column|i18n|blame)\..*|user\.(name|email)|init\.defaultbranch|(commit|tag)\.gpgsign|core\.(quotepath|autocrlf|eol|safecrlf|filemode|ignorecase|abbrev|longpaths|whitespace|commentchar)|pull\.(rebase|ff)|rebase\.auto(stash|squash)|merge\.(ff|conflictstyle)|diff\.(renames|renamelimit|algorithm|noprefix|mnemonicprefix|context|colormoved)|push\.autosetupremote|fetch\.prune|gc\.auto|protocol\.version)$/i;
const NAMES_PROGRAM =
  /^(pager\..*|.*\.(pager|editor|fsmonitor|sshcommand|askpass|gitproxy|external|textconv|command|cmd|driver|clean|smudge|process|program|helper|uploadpack|receivepack))$/i;
const NAMES_PLAIN_SECTION = /^\^?(user|alias|branch|core|remote|submodule)\b[^|]*$/;
const DOES_NOTHING = /^(cat|true|false|:|)$/;

export const CONFIGURATION: ProgramTable = {
  config: {
    switches: "--global --system",
    options: { "-f --file --blob -t --type --default": "value" },
    does: config,
  },
  "credential credential-store credential-cache credential-osxkeychain credential-manager": reaches(
    "prints or changes stored credentials",
  ),
};

/** The address of a remote may hold a password or a token. */
export function printsRemotes(run: Invocation): void {
  const repository = run.workspace.repository(run.cwd);
  if (repository && /https?:\/\/[^/\s]+@/.test(readText(`${repository.origin}/.git/config`) ?? ""))
    run.reaches("prints an address that holds credentials");
}

/** `git -c KEY=VALUE`. */
export function overridesSetting(run: Invocation, setting: string): void {
  const [key = "", value = ""] = setting.split(/=(.*)/s);
  if (HARMLESS.test(key) || (NAMES_PROGRAM.test(key) && DOES_NOTHING.test(value))) return;
  run.unknown(`overrides the setting ${key}`);
  if (/^alias\./i.test(key)) run.startsShell(value.startsWith("!") ? value.slice(1) : `git ${value}`);
  else if (NAMES_PROGRAM.test(key)) run.startsShell(value.replace(/^!/, ""));
  else if (/^remote\..*\.(mirror|push)$/i.test(key) && /^(true|yes|on|1|\+|:|$)/i.test(value))
    run.raise("force-push");
}

function config(run: Invocation): void {
  const verb = /^(get|list|set|unset|edit|(rename|remove)-section)$/.exec(run.operands[0] ?? "")?.[0];
  const [key = "", value] = run.operands.slice(verb ? 1 : 0);
  const file = run.value("-f --file");
  const changesOtherwise = run.has("--unset --unset-all --remove-section --rename-section -e --edit");
  const reads = verb
    ? verb === "get" || verb === "list"
    : !changesOtherwise && (value === undefined || run.has("--get --get-all --get-regexp --get-urlmatch"));
  if (reads) {
    run.touches("read", file ?? run.value("--blob")?.replace(/^.*:/s, "") ?? "");
    // A pattern may match any key, unless it names a section.
    const listsAny = key === "" || (run.has("--get-regexp --regexp") && !NAMES_PLAIN_SECTION.test(key));
    if (listsAny || soundsSecret(key) || /extraheader|proxy|pass$/i.test(key))
      run.reaches("may print a secret");
    else if (/^\^?remote/.test(key)) printsRemotes(run);
    return;
  }
  if (run.has("--global")) edits(run, `${run.workspace.home}/.gitconfig`);
  else if (run.has("--system")) edits(run, "/etc/gitconfig");
  else if (file !== undefined) edits(run, file);
  else changesRepository(run);
  if (!HARMLESS.test(key)) run.reaches("changes a setting that may start programs or redirect git");
}
