import { raising, reaches, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { installs, loads, REMOTE_SOURCE, runsInput, worksHere } from "../language/tools.ts";
import { copiesRemotely } from "../network/remote.ts";
import { service } from "./service.ts";

const printsEnvironment = reaching("may print the secrets in an environment");

/** A template that only picks out fields which hold no secret. */
const HARMLESS_FORMAT =
  /^([^{]*\{\{\s*(json )?\.(State|NetworkSettings|Name|Id|Image|Created|Mounts|Size|RestartCount)[\w.]*\s*\}\})+[^{]*$/;

const INSPECT: Program = {
  options: { "-f --format": "value" },
  does: (run) => HARMLESS_FORMAT.test(run.value("-f --format") ?? "") || printsEnvironment(run),
};

/** A role for `--secret id=npm,src=FILE` and `-v DIRECTORY:/mount`: the container gets at the file. */
function handsOver(run: Invocation, mount: string): void {
  run.touches("use", /(?:src|source)=([^,]*)/.exec(mount)?.[1] ?? /^([./][^:]*):/.exec(mount)?.[1] ?? "");
  run.reaches("hands local files to a container");
}

const BUILDS: Program = {
  openEnded: false,
  switches: "-q --no-cache --pull --load --rm --force-rm --parallel",
  does(run) {
    worksHere(run);
    runsInput(run);
  },
};

const BUILD: Program = {
  ...BUILDS,
  operands: (run, context) => (REMOTE_SOURCE.test(context) ? installs(run) : loads(run, context)),
  options: {
    "-f --file": loads,
    "-t --tag --target --platform --progress --label": "value",
    // Without a value it is taken from the environment.
    "--build-arg": (run, setting) => setting.includes("=") || run.reaches("hands a variable to the build"),
    "--secret --ssh -v --volume --build-context": handsOver,
    "--iidfile --metadata-file": "write",
  },
};

const RUN = reaches("runs a command in a container", {
  operands: "value",
  options: { "-v --volume --mount": handsOver, "--env-file": "use" },
});

const ELSEWHERE = { "-H --host -c --context --connection": raising("other-host") };

function listing(queries: string, subcommands?: ProgramTable): Program {
  return {
    subcommands: { [queries]: { operands: "value" }, ...subcommands },
    otherwise: reaches("starts, changes or removes containers, images or volumes"),
  };
}

const COMPOSE: Program = {
  openEnded: true,
  options: {
    ...ELSEWHERE,
    "--env-file": "use",
    "--profile -p --project-name --progress --ansi": "value",
    "-f --file --project-directory": loads,
  },
  ...listing("ps ls top images port version events stats help", {
    // Here `-f` means `--follow`.
    logs: { switches: "-f", operands: "value" },
    build: BUILDS,
    "config convert": {
      openEnded: false,
      options: { "-o --output": "write" },
      does: (run) => run.has("-q --quiet --services --volumes --profiles --images") || printsEnvironment(run),
    },
    "run exec": RUN,
  }),
};

const COMMANDS: ProgramTable = {
  inspect: INSPECT,
  build: BUILD,
  // After the container come options for `ps`, such as `e` for each environment.
  top: { operands: ["value", printsEnvironment] },
  "run create exec": RUN,
  cp: { does: (run) => copiesRemotely(run, run.operands) },
};

const LISTS = "ls list ps logs stats port diff df info version events show services";

const DOCKER: Program = {
  openEnded: true,
  options: { ...ELSEWHERE, "--log-level": "value", "--config": loads },
  flags: { "-r --remote": raising("other-host") },
  ...listing(`${LISTS} images search help`, {
    ...COMMANDS,
    compose: COMPOSE,
    "container image buildx builder service pod": listing(LISTS, COMMANDS),
    "network node context manifest": listing(`${LISTS} inspect`),
    "volume system stack secret config plugin machine": listing(LISTS),
    "push login logout": reaches("talks to a registry"),
  }),
};

export const CONTAINERS: ProgramTable = {
  "docker podman nerdctl finch": DOCKER,
  "docker-compose podman-compose": COMPOSE,
  "buildah crictl ctr skopeo crane oras": service("version, (images|pods|containers|ps)( ls| list)? $"),
  "colima limactl multipass lxc incus qm pct": service("version $, (list|ls|status)( *)? $"),
  vagrant: service("status, global-status, validate, version, (box|plugin|snapshot) list", {
    does: worksHere,
  }),
  VBoxManage: service("list (running)?vms"),
  virsh: service("(list|nodeinfo|version|net-list|pool-list) $, (dominfo|domstate) * $"),
};
