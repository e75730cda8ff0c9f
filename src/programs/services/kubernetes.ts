import { wordSet } from "../language/alarming-words.ts";
import { raising, reaches, reachesExcept, reaching, reportsOnly } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { REMOTE_SOURCE, startsProgram, worksHere } from "../language/tools.ts";
import { copiesRemotely } from "../network/remote.ts";
import { isPreview, onlyInforms } from "./command-words.ts";
import { endpoint, service } from "./service.ts";

const CHANGES_CLUSTER = "changes a cluster";
const printsSecrets = reaching("may print secrets");

/** Kinds whose contents are secret, or often are. */
const SECRET_KIND = /(^|,)(\w*secrets?|cm|configmaps?|\w*tokens?)([,./]|$)/i;

/** Built-in kinds, by name or short name, that are not meant to hold secrets. A custom kind may hold any. */
const PLAIN_KINDS = wordSet(`
  all po pod deploy deployment svc service no node ns namespace ing ingress rs replicaset sts statefulset ds daemonset
  job cj cronjob ev event ep endpoint pv pvc sc hpa pdb sa serviceaccount role rolebinding clusterrole
  clusterrolebinding netpol networkpolicy crd persistentvolumeclaim`);

/** `pods,svc` or `deploy/api`. */
function namesPlainKinds(word: string): boolean {
  const kinds = word.replace(/\/.*/, "").split(",");
  return kinds.every((kind) => PLAIN_KINDS.has(kind) || PLAIN_KINDS.has(kind.replace(/(?<=ss)es$|s$/, "")));
}

function readsManifest(run: Invocation, path: string): void {
  if (REMOTE_SOURCE.test(path)) run.reaches("fetches a manifest");
  else run.touches("read", path);
}

function usesKubeconfig(run: Invocation, path: string): void {
  run.touches("use", path);
  run.unknown("takes settings that may start a program");
}

function changesUnless(previews: string): Program {
  return {
    does: (run) => {
      // A preview that prints an existing secret shows its values.
      const isHarmless =
        isPreview(run.args, previews) && !run.operands.some((word) => SECRET_KIND.test(word));
      if (!isHarmless && !onlyInforms(run.args)) run.reaches(CHANGES_CLUSTER);
    },
  };
}

function maySelectSecret(run: Invocation): boolean {
  const [first = "", ...rest] = run.operands;
  return (
    run.has("-f --filename -k --kustomize") ||
    ![first, ...rest.filter((word) => word.includes("/"))].every(namesPlainKinds) ||
    rest.some((word) => SECRET_KIND.test(word))
  );
}

const KUBECTL_GET: Program = {
  operands: "value",
  flags: { "--raw": printsSecrets },
  does: (run) => {
    const format = run.value("-o --output") ?? "wide";
    const showsContents = !/^(wide|name)$/.test(format) || run.has("--template");
    // A template that is read from a file is printed as it is.
    if ((showsContents && maySelectSecret(run)) || /\benv\b|^[\w-]*file/.test(format)) printsSecrets(run);
  },
};

const CONNECTION: Program["options"] = {
  "--context --kube-context --cluster": raising("other-host"),
  "--kubeconfig": usesKubeconfig,
  "--server --kube-apiserver": endpoint,
  "--user --as --as-group --token --kube-as-user --kube-token": reaching("acts as another user"),
};

const KUSTOMIZE_BUILD: Program = {
  operands: readsManifest,
  options: { "-o --output": "write" },
  flags: { "--enable-exec --enable-alpha-plugins --helm-command --load-restrictor": startsProgram },
};

const KUBECTL: Program = {
  openEnded: true,
  options: {
    ...CONNECTION,
    "-n --namespace --request-timeout -o --output -c --container --template": "value",
    "-l --selector --field-selector --sort-by": "text",
    "--client-key --client-certificate --certificate-authority": "use",
    "--cache-dir --profile-output": "write",
    "-s": endpoint,
    "-v --v": reaching("may log its credentials"),
    "-f --filename -k --kustomize": readsManifest,
  },
  subcommands: {
    "get wait": KUBECTL_GET,
    // It shows the token of a service account's secret.
    describe: { does: (run) => maySelectSecret(run) && printsSecrets(run) },
    logs: { switches: "-f", operands: "value" },
    "top explain events version api-resources api-versions status projects help": { operands: "value" },
    whoami: { flags: { "-t --show-token": printsSecrets } },
    diff: { flags: { "--show-secrets": printsSecrets } },
    "cluster-info": { operands: printsSecrets },
    kustomize: KUSTOMIZE_BUILD,
    config: reachesExcept(
      "current-context get-contexts get-clusters get-users",
      "changes or prints credentials",
    ),
    auth: reachesExcept("whoami", CHANGES_CLUSTER, { subcommands: { "can-i": { operands: "value" } } }),
    rollout: reachesExcept("status history", CHANGES_CLUSTER),
    cp: { does: (run) => copiesRemotely(run, run.operands) },
    "apply create delete replace patch scale label annotate drain expose": {
      options: {
        "--from-file --from-env-file": (run, source) => run.touches("read", source.replace(/^[\w.-]+=/, "")),
      },
      flags: { "--raw": reaching(CHANGES_CLUSTER) },
      ...changesUnless("--dry-run=client --dry-run=server"),
    },
  },
  otherwise: { does: reaching("changes a cluster or runs something in it") },
};

const HELM: Program = reachesExcept("list ls history search version help verify", CHANGES_CLUSTER, {
  openEnded: true,
  options: {
    ...CONNECTION,
    "-n --namespace --version --set --set-string": "value",
    "-f --values": readsManifest,
    "--set-file": (run, setting) => run.touches("read", setting.replace(/^[^=]*=/, "")),
    "--post-renderer": startsProgram,
    "--output-dir --destination": "write",
  },
  subcommands: {
    create: { operands: "write" },
    "lint template package show inspect": {
      options: { "-d": "write" },
      operands: readsManifest,
      flags: { "--repo -u --dependency-update --dry-run": reaching("fetches a chart or asks the cluster") },
    },
    status: { flags: { "-o --output --debug": printsSecrets } },
    "repo dependency dep plugin": reachesExcept("list ls", "fetches or changes charts and plugins"),
    get: reaches("may print secrets"),
    "uninstall delete rollback": changesUnless("--dry-run"),
  },
});

export const KUBERNETES: ProgramTable = {
  "kubectl oc kubecolor": KUBECTL,
  helm: HELM,
  kustomize: reachesExcept("version help", "changes or fetches manifests", {
    subcommands: { build: KUSTOMIZE_BUILD },
  }),
  argocd: service("version, app history", { summaries: "app (list|get)" }),
  "flux istioctl": service("version, get, check, logs, analyze", { names: "-n --namespace", switches: "-A" }),
  "helmfile skaffold": service("version, lint, template, render", { names: "-e", does: worksHere }),
  "kind minikube k3d": service("version, status, get (clusters|nodes), (cluster|node|profile) list"),
  [`argo velero linkerd cilium calicoctl kn tkn kapp cmctl dapr knative tilt devspace tk k3s k0s k0sctl microk8s
    kubeadm kops clusterctl vcluster rancher talosctl`]: service("version $, status $"),
  "kubectx kubens": reportsOnly(/^(-c|--current|--help)?$/, "switches the cluster that later commands reach"),
  stern: { openEnded: true, options: { ...CONNECTION, "-s --since": "value" } },
  "k9s kubeseal telepresence": reaches("works on a cluster"),
};
