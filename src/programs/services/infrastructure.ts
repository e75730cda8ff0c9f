// Infrastructure as code, configuration management, schedulers and secret managers.

import { reaches, reachesExcept, reaching } from "../language/entries.ts";
import type { Program, ProgramTable } from "../language/program.ts";
import { loads, startsProgram, worksHere } from "../language/tools.ts";
import { service } from "./service.ts";

const CHANGES_INFRASTRUCTURE = "changes infrastructure or its state";
const PRINTS_STATE = reaches("may print the secrets in its state");

const TERRAFORM: Program = reachesExcept("validate version graph help", CHANGES_INFRASTRUCTURE, {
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
    fmt: { operands: "write", does: worksHere },
    providers: reachesExcept("schema", "fetches providers"),
    workspace: reachesExcept("list show", CHANGES_INFRASTRUCTURE),
    state: reachesExcept("list", "changes or prints its state"),
    "output show console": PRINTS_STATE,
    "init get": reaches("fetches providers and modules"),
  },
});

const ANSIBLE_OPTIONS: Program["options"] = {
  // With a comma it is a list of hosts.
  "-i --inventory": (run, source) =>
    source.includes(",") ? run.reaches("contacts machines that it names") : loads(run, source),
  "--private-key --key-file --vault-password-file": "use",
  "-l --limit -t --tags -u --user -m --module-name -a --args": "value",
  "-e --extra-vars -M --module-path --ssh-common-args --ssh-extra-args": startsProgram,
};

const HANDLES_SECRETS = "reads or changes secrets";

export const INFRASTRUCTURE: ProgramTable = {
  "terraform tofu": TERRAFORM,
  terragrunt: service({
    strict: true,
    queries: "plan, validate, hclfmt, run-all plan, run-all validate, state list",
    options: { "--terragrunt-tfpath --tf-path": startsProgram },
  }),
  pulumi: service({
    strict: true,
    options: { "-s --stack": "value", "-C --cwd": "cwd", "--policy-pack": loads },
    queries:
      "preview, whoami, version, about, logs, stack $, stack ls, stack history, stack output, plugin ls",
    previews: "--preview-only",
  }),
  "cdk cdktf cdk8s": service({
    queries: "synth, synthesize",
    options: { "-a --app --build": "shell", "-o --output": "write" },
    does: worksHere,
  }),
  "packer terramate atmos": service({ queries: "fmt" }),
  ansible: {
    options: ANSIBLE_OPTIONS,
    does: (run) => {
      const isQuery =
        run.has("--list-hosts --version") || /^(ping|stat)$/.test(run.value("-m --module-name") ?? "");
      if (!isQuery) run.reaches("runs a module on other machines");
    },
  },
  // `--check` is no proof: a task may opt out of it.
  "ansible-playbook": {
    options: ANSIBLE_OPTIONS,
    operands: loads,
    does: (run) =>
      run.has("--syntax-check --list-tasks --list-hosts --list-tags --version") ||
      run.reaches("changes other machines"),
  },
  "ansible-inventory": {
    options: ANSIBLE_OPTIONS,
    does: (run) =>
      (run.has("--graph") && !run.has("--vars")) || run.reaches("may print the secrets in its variables"),
  },
  "ansible-galaxy": service(),
  "salt salt-ssh": service({ strict: true, queries: "* test.ping $, * test.version $, * disk.usage $" }),
  "salt-call salt-run salt-key salt-cloud chef-client ansible-pull cap fab pssh pdsh":
    reaches("changes machines"),
  "knife puppet juju bosh ceph rbd gluster tsh tctl boundary": service({ sensitive: "data bag, vault" }),
  nomad: service({ queries: "var list", sensitive: "var get, acl, inspect, job inspect" }),
  consul: service({ queries: "members", sensitive: "kv, acl" }),

  "vault bao": service({
    strict: true,
    queries:
      "status, version, list, kv list, kv metadata get, secrets list, auth list, audit list, policy list, policy read",
    flags: { "-output-curl-string": reaching("may print its token") },
  }),
  "op bw bws lpass doppler infisical chamber aws-vault": service({
    strict: true,
    queries: "whoami, status, vault list, projects $",
    does: (run) => run.dashesAt !== undefined && run.starts(run.operands.slice(run.dashesAt)),
  }),
  "pass gopass passage keyring secret-tool keepassxc-cli sops agenix ansible-vault eyaml git-crypt berglas":
    reaches(HANDLES_SECRETS, {
      operands: "use",
    }),
};
