// Package managers of operating systems, and managers of toolchain versions.

import { reachesExcept, reaching } from "../language/entries.ts";
import type { Program, ProgramTable } from "../language/program.ts";
import {
  INSTALLS,
  installs,
  loads,
  RUNS_CODE,
  runsCommand,
  startsProgram,
  worksHere,
} from "../language/tools.ts";

const CHANGES_MACHINE = "changes what is installed on this machine";

/** A manager that is told what to do by an option: its first argument must be one of the queries. */
function queriedBy(queries: RegExp): Program {
  return {
    syntax: "raw",
    does: (run) => {
      const [first = "", ...rest] = run.args;
      const isQuery = queries.test(first) && !rest.some((word) => /^-|%/.test(word));
      if (!isQuery) run.reaches(CHANGES_MACHINE);
    },
  };
}

/** Its operands are flakes, and any but a local one is fetched. */
const OWN_FLAKE: Program = {
  openEnded: true,
  does: worksHere,
  operands: (run, reference) =>
    /^[./]/.test(reference) ? loads(run, reference.replace(/#.*/, "")) : installs(run),
};

const NIX: Program = reachesExcept("help", CHANGES_MACHINE, {
  options: {
    "--extra-experimental-features --experimental-features --apply --system": "value",
    "-o --out-link --write-to": "write",
    "-f --file": loads,
    "--expr": (run, code) => run.runsCode(code),
    "--option --override-input --store --builders": startsProgram,
  },
  flags: { "--commit-lock-file --profile": reaching("changes a profile or commits") },
  subcommands: {
    "build eval log path-info why-depends": OWN_FLAKE,
    fmt: { operands: "mention", does: worksHere },
    flake: reachesExcept("help", CHANGES_MACHINE, { subcommands: { "check show metadata info": OWN_FLAKE } }),
    "profile registry": reachesExcept("list history", CHANGES_MACHINE),
    "develop shell": {
      syntax: "raw",
      does: (run) => {
        const at = run.args.findIndex((word) => word === "-c" || word === "--command");
        const isOwnShell =
          run.name === "nix develop" &&
          at >= 0 &&
          run.args.slice(0, at).every((word) => /^\.(#|$)/.test(word));
        if (!isOwnShell) installs(run);
        if (at >= 0) run.delegates(run.args.slice(at + 1));
      },
    },
    "run repl": RUNS_CODE,
  },
});

export const SYSTEM_PACKAGES: ProgramTable = {
  "apt apt-get apt-cache apt-mark aptitude": reachesExcept(
    "list search show showpkg showhold showmanual policy depends rdepends madison changelog",
    CHANGES_MACHINE,
    { switches: "-a --upgradable --upgradeable", options: { "-t": "value" } },
  ),
  "dnf yum microdnf zypper apk pkg port snap flatpak winget choco scoop mas": reachesExcept(
    "list search info show provides repolist check-update outdated find version",
    CHANGES_MACHINE,
  ),
  brew: reachesExcept(
    "list ls search info deps uses outdated leaves doctor config desc help",
    CHANGES_MACHINE,
    {
      switches: "-v --cask --formula --versions --greedy --pinned --desc --include-build --prefix",
      subcommands: { services: reachesExcept("list info", "starts or stops a service") },
    },
  ),
  "dpkg dpkg-query": queriedBy(
    /^(-[lLsSpW]|--(list|listfiles|status|search|show|version|print-architecture|get-selections))$/,
  ),
  rpm: queriedBy(/^(-q[a-z]*|--query|--version)$/),
  "pacman yay paru": queriedBy(/^(-Q[a-z]*|-S[si]+|--version)$/),
  "emerge xbps-install xbps-remove add-apt-repository nix-collect-garbage nix-build": INSTALLS,
  "nix-env nix-store nix-channel": queriedBy(/^(-q[a-zA-Z]*|--query|--list|--list-generations|--version)$/),
  "nix-shell": { options: { "--run --command": "shell" }, does: installs },
  nix: NIX,
  "nixos-rebuild darwin-rebuild home-manager": reachesExcept("generations list-generations", CHANGES_MACHINE),
  "asdf pyenv rbenv nodenv goenv nvm fnm volta sdk rvm ghcup corepack": reachesExcept(
    "list ls current version versions which where prefix root ls-remote help",
    CHANGES_MACHINE,
    { switches: "--bare --no-alias", subcommands: { exec: runsCommand() } },
  ),
};
