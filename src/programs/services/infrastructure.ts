// Infrastructure as code, configuration management, schedulers and secret managers.

import { edits } from "../files/overwrite.ts";
import { reaches, reachesExcept, reaching } from "../language/entries.ts";
import type { Program, ProgramTable } from "../language/program.ts";
import { loads, startsProgram, worksHere } from "../language/tools.ts";
import { service } from "./service.ts";

const CHANGES_INFRASTRUCTURE = "changes infrastructure or its state";
const PRINTS_STATE = reaches("may print the secrets in its state");

const TERRAFORM: Program = reachesExcept("version help", CHANGES_INFRASTRUCTURE, {
  openEnded: true,
  syntax: "words",
  options: {
    "-chdir": "cwd",
    "-out -generate-config-out": "write",
    "-var-file": "use",
    "-var -target": "value",
  },
  subcommands: {
    plan: {
      flags: { "-json -show-sensitive": reaching("may print the secrets in its state") },
      does: worksHere,
    },
    "validate graph": { does: worksHere },
    fmt: { operands: edits, does: worksHere },
    providers: reachesExcept("schema", "fetches providers", { runsProjectCode: true }),
    workspace: reachesExcept("list show", CHANGES_INFRASTRUCTURE),
    state: reachesExcept("list", "changes or prints its state"),
    "output show console": PRINTS_STATE,
    "init get": reaches("fetches providers and modules"),
  },
});

const ANSIBLE_OPTIONS: Program["options"] = {
  // With a comma it is a list of hosts.
  "-i --inventory": (run, source) => (source.includes(",") ? run.raise("other-host") : loads(run, source)),
  "--private-key --key-file --vault-password-file": "use",
  "-l --limit -t --tags -u --user -m --module-name -a --args": "value",
  "-e --extra-vars -M --module-path --ssh-common-args --ssh-extra-args": startsProgram,
};

/** An inventory may be a script, which may ask a cloud for its hosts. */
const ANSIBLE: Program = { options: ANSIBLE_OPTIONS, runsProjectCode: true };

const HANDLES_SECRETS = "reads or changes secrets";

export const INFRASTRUCTURE: ProgramTable = {
  "terraform tofu": TERRAFORM,
  terragrunt: service("validate, hclfmt, run-all validate, state list", {
    summaries: "(run-all )?plan",
    options: { "--terragrunt-tfpath --tf-path": startsProgram, "-out": "write" },
    does: worksHere,
  }),
  pulumi: service("preview, whoami, version, about, logs, stack $, stack (ls|history|output), plugin ls", {
    names: "-s --stack",
    switches: "--diff",
    does: worksHere,
    options: { "-C --cwd": "cwd", "--policy-pack": loads },
    previews: { "--preview-only": "destroy, refresh" },
  }),
  "cdk cdktf cdk8s": service("synth, synthesize, ls, list", {
    options: { "-a --app --build": "shell", "-o --output": "write" },
    does: worksHere,
  }),
  packer: service("fmt, validate, version", { switches: "-check", does: worksHere }),
  ansible: {
    ...ANSIBLE,
    options: { ...ANSIBLE_OPTIONS, "-t --tree": "write" },
    does: (run) => run.has("--list-hosts --version") || run.reaches("runs a module on other machines"),
  },
  // `--check` is no proof: a task may opt out of it.
  "ansible-playbook": {
    ...ANSIBLE,
    operands: loads,
    does: (run) =>
      run.has("--syntax-check --list-tasks --list-hosts --list-tags --version") ||
      run.reaches("changes other machines"),
  },
  "ansible-inventory": {
    ...ANSIBLE,
    does: (run) =>
      (run.has("--graph") && !run.has("--vars")) || run.reaches("may print the secrets in its variables"),
  },
  "ansible-galaxy": service("((role|collection) )?list"),
  "salt salt-ssh salt-call salt-run salt-key salt-cloud chef-client ansible-pull cap fab pssh pdsh pyinfra sbatch salloc srun qsub":
    reaches("changes machines"),
  "terramate atmos knife puppet juju bosh ceph rbd gluster tsh tctl boundary": service("version $"),
  nomad: service("version, job validate, alloc logs, var list", { summaries: "((job|node) )?status" }),
  consul: service("version, members, catalog (services|nodes)"),

  "vault bao": service(
    "status, version, ((kv|secrets|auth|audit|policy) )?list, kv metadata get, policy read",
    {
      names: "-mount -format",
    },
  ),
  "op bw bws lpass doppler infisical chamber aws-vault": service(
    "whoami $, status $, vault list $, projects $",
    {
      does: (run) => run.dashesAt !== undefined && run.starts(run.operands.slice(run.dashesAt)),
    },
  ),
  "pass gopass passage keyring secret-tool keepassxc-cli sops agenix ansible-vault eyaml git-crypt berglas rbw skate k8sec":
    reaches(HANDLES_SECRETS, {
      operands: "use",
    }),
};
