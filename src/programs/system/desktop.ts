// macOS's own tools, keychains, and the user's desktop.

import { INERT, reaches, reachesExcept, reportsOnly, touchesOperands } from "../language/entries.ts";
import type { ProgramTable } from "../language/program.ts";

const SETTINGS = "changes the system's settings";

export const DESKTOP: ProgramTable = {
  security: reachesExcept(
    "list-keychains find-identity find-certificate verify-cert help",
    "prints or changes what the keychain holds",
    { switches: "-acpvZ" },
  ),
  "keyctl kwallet-query mimikatz": reaches("prints or changes stored secrets"),
  launchctl: reachesExcept("list version", "changes the system's services or prints their environment"),
  defaults: reachesExcept("read-type domains", "prints or changes applications' settings"),
  "csrutil fdesetup": reachesExcept("status", "changes the system's defences"),
  spctl: reportsOnly(/^(--status|(-a|--assess)( -v+)? [^-]\S*)$/, "changes the system's defences"),
  tmutil: reachesExcept(
    "listbackups latestbackup listlocalsnapshots destinationinfo status",
    "changes backups",
  ),
  pmset: reportsOnly(/^-g( |$)/, SETTINGS),
  "xcode-select xcodes": reportsOnly(/^(-p|--print-path|-v|--version)$/, SETTINGS),
  softwareupdate: reportsOnly(/^(-l|--list|--history)$/, "installs system updates"),
  "networksetup systemsetup scutil nvram tccutil profiles mdutil bless installer": reaches(SETTINGS),
  "dscl dseditgroup sysadminctl pwpolicy": reaches("prints or changes user accounts"),
  plutil: {
    syntax: "words",
    switches: "-r -s",
    options: { "-o": "write", "-convert": "value" },
    does: (run) => touchesOperands(run, run.has("-p -lint") || run.value("-o") === "-" ? "read" : "write"),
  },
  "sw_vers system_profiler ioreg": INERT,
  mdls: { inert: true, operands: "name" },
  gio: reachesExcept("info list", "opens or changes files through the desktop", {
    subcommands: {
      "trash remove": {
        does: (run) => run.delegates(run.has("--empty") ? ["trash-empty"] : ["trash", "--", ...run.operands]),
      },
    },
  }),
  "open xdg-open wslview": reaches("opens something in another application"),
  "pbcopy pbpaste xclip xsel wl-copy wl-paste cliphist copyq cb": reaches("uses the clipboard", {
    operands: "read",
  }),
  "screencapture scrot xdotool cliclick shortcuts automator i3lock swaylock": reaches(
    "sees or controls the user's desktop",
  ),
};
