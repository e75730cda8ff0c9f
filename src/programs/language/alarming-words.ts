// What the words of a command line give away when nothing is known about its program.
import { soundsSecret } from "../../../shared/secrets/words.ts";

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Alarming wherever they stand: in a subcommand, a task's name or an option. */
const ALARMING = wordSet(`
  delete del remove rm rmi rmdir destroy drop dropdb purge prune wipe erase reset truncate nuke shred flushall
  flushdb obliterate expunge force overwrite reveal decrypt unmask deploy undeploy redeploy publish unpublish upload
  install uninstall reinstall grant revoke sudo discard bypass eraseall resetdb autoremove undefine logoff unmount umount`);

/** Alarming as a subcommand or a task's name. As options they only select or supply something. */
const ALARMING_COMMANDS = wordSet(`
  kill terminate shutdown reboot poweroff teardown decommission deprovision evict drain flush forget downgrade
  migrate clear empty rollback restore revert recreate reimage fresh seed dump cancel unregister deregister
  elevate release push ship promote rollout provision apply yank upgrade disable deactivate unprotect chmod chown
  login logout impersonate rotate send submit share invite approve ban pay transfer enroll renew pair enable
  activate switch mark restart suspend unlock mount flash gc keygen`);

/** Alarming as a subcommand or a task's name, and in an option that shows them: `--show-keys`. */
const PRIVATE_THINGS = wordSet(`
  token tokens secret secrets password passwords passwd credential credentials creds apikey keys keychain keyring
  vault cookies mnemonic otp totp kubeconfig clipboard env environment`);

/** What follows one of these in a name says what is checked, not what is done: `test:reset-password`. */
const CHECKS = wordSet("test tests spec e2e lint check typecheck bench validate verify");
const NEVER_A_CHECK = wordSet("wipe nuke destroy purge prod production");

/** After one of these come the things that are looked at: `search delete`. */
const LOOKUPS = wordSet("help search find grep explain");

/** An option that starts with one of these turns the rest off: `--no-install`. */
const NEGATIONS = wordSet("no skip without");

/** A program only asks "are you sure?" about what is hard to undo. */
const CONFIRMATIONS = wordSet(`
  y yes confirm no-confirm noconfirm skip-confirmation assume-yes auto-approve really`);

const SHOWS = wordSet("show print get dump export with include");

const NAME = /^-{0,2}[A-Za-z][\w:.-]*$/;
const FILE_NAME =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|sh|php|java|md|txt|json[cl]?|ya?ml|toml|sql|csv|log|html|css|xml)$/;

/** The words of a name, in lower case: `db:dropAll` gives db, drop and all. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[-_:. ]+/)
    .filter(Boolean);
}

/** Only a last `--help` counts: earlier it may be an option's value, and after `--` it is an operand. */
export function asksForHelp(args: readonly string[]): boolean {
  return args[0] === "help" || (args.at(-1) === "--help" && !args.includes("--"));
}

/** The first subcommand, task or option that says it destroys, publishes, installs, grants or prints secrets. */
export function alarmingWord(args: readonly string[]): string | undefined {
  if (asksForHelp(args)) return undefined;
  const [first = ""] = args;
  for (const [index, argument] of args.entries()) {
    const name = argument.replace(/[=[].*/s, "");
    if (!NAME.test(name) || FILE_NAME.test(name)) continue;
    const words = wordsOf(name);
    if (name.startsWith("-")) {
      // A doctor mends the program's own installation, not the project.
      if (isAlarmingOption(words) || (first === "doctor" && /^--(fix|repair)/.test(name))) return name;
    } else if (!LOOKUPS.has(first) && !argument.includes("=") && !isTitle(name, args[index - 1])) {
      // After a check comes what is checked, or the next task: `test deploy`.
      if (CHECKS.has(first) && index > 0 ? ALARMING.has(name) : isAlarmingCommand(words)) return name;
    }
  }
  return undefined;
}

/** The program's own name, if that says so: `./bin/nuke-db`. */
export function alarmingName(program: string, args: readonly string[]): string | undefined {
  const name = program.slice(program.lastIndexOf("/") + 1);
  return !asksForHelp(args) && wordsOf(name).some((word) => ALARMING.has(word)) ? name : undefined;
}

/** A long slug after a subcommand names a thing, such as a branch: `show fix-the-reset-link`. */
function isTitle(name: string, previous: string | undefined): boolean {
  return (
    previous !== undefined &&
    !/^(-|(run|r|exec|task)$)/.test(previous) &&
    /^[a-z]+(-[a-z\d]+){3,}$/.test(name)
  );
}

function isAlarmingOption(words: readonly string[]): boolean {
  const first = words[0] ?? "";
  if (CONFIRMATIONS.has(words.join("-"))) return true;
  if (NEGATIONS.has(first)) return false;
  if (SHOWS.has(first) && words.some((word) => PRIVATE_THINGS.has(word) || soundsSecret(word))) return true;
  return words.some((word) => ALARMING.has(word));
}

function isAlarmingCommand(words: readonly string[]): boolean {
  if (CHECKS.has(words[0] ?? "")) {
    if (words.some((word) => NEVER_A_CHECK.has(word))) return true;
    // `test-and-publish` goes on to a second step.
    if (!/^(and|then)$/.test(words.find((word) => !CHECKS.has(word)) ?? "")) return false;
  }
  // `build:release` names a kind of build.
  const telling = words[0] === "build" ? words.filter((word) => word !== "release") : words;
  return telling.some((word) => [ALARMING, ALARMING_COMMANDS, PRIVATE_THINGS].some((set) => set.has(word)));
}
