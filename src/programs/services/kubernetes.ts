import { reaches, reachesExcept, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { REMOTE_SOURCE, startsProgram } from "../language/tools.ts";
import { copiesRemotely } from "../network/remote.ts";
import { isPreview, onlyInforms } from "./command-words.ts";
import { endpoint, service } from "./service.ts";

const CHANGES_CLUSTER = "changes a cluster";
const printsSecrets = reaching("may print secrets");

/** Kinds whose contents are secret, or often are. */
const SECRET_KIND = /(^|,)(\w*secrets?|cm|configmaps?|\w*tokens?)([,./]|$)/i;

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
  return run.has("-f --filename -k --kustomize") || run.operands.some((word) => SECRET_KIND.test(word));
}

const KUBECTL_GET: Program = {
  flags: { "--raw": printsSecrets },
  does: (run) => {
    const format = run.value("-o --output") ?? "wide";
    const showsContents = !/^(wide|name)$/.test(format) || run.has("--template");

    if ((showsContents && maySelectSecret(run)) || /\benv\b/.test(format)) printsSecrets(run);
  },
};

const KUBECTL: Program = {
  options: {
    "-n --namespace --context --cluster --user --request-timeout -o --output -c --container --template":
      "value",
    "-l --selector --field-selector --sort-by": "text",
    "--kubeconfig": usesKubeconfig,
    "--client-key --client-certificate --certificate-authority": "use",
    "--cache-dir --profile-output": "write",
    "-s --server": endpoint,
    "--as --as-group --token": reaching("acts as another user"),
    "-v --v": reaching("may log its credentials"),
    "--filename -k --kustomize": readsManifest,
  },
  subcommands: {
    get: KUBECTL_GET,
    // It shows the token of a service account's secret.
    describe: { does: (run) => maySelectSecret(run) && printsSecrets(run) },
    "logs top explain events version api-resources api-versions wait status projects help": {},
    whoami: { flags: { "-t --show-token": printsSecrets } },
    diff: { options: { "-f": readsManifest }, flags: { "--show-secrets": printsSecrets } },
    "cluster-info": { operands: printsSecrets },
    kustomize: {
      operands: readsManifest,
      flags: { "--enable-exec --enable-alpha-plugins --helm-command --load-restrictor": startsProgram },
    },
    config: reachesExcept(
      "current-context get-contexts get-clusters get-users",
      "changes or prints credentials",
    ),
    auth: reachesExcept("can-i whoami", CHANGES_CLUSTER),
    rollout: reachesExcept("status history", CHANGES_CLUSTER),
    cp: { does: (run) => copiesRemotely(run, run.operands) },
    "apply create delete replace patch scale label annotate drain expose set": {
      options: {
        "-f": readsManifest,
        "--from-file --from-env-file": (run, source) => run.touches("read", source.replace(/^[\w.-]+=/, "")),
      },
      flags: { "--raw": reaching(CHANGES_CLUSTER) },
      ...changesUnless("--dry-run=client --dry-run=server"),
    },
  },
  otherwise: { does: reaching("changes a cluster or runs something in it") },
};

const HELM: Program = reachesExcept("list ls history search version help env verify", CHANGES_CLUSTER, {
  options: {
    "-n --namespace --kube-context --version --set --set-string": "value",
    "--kubeconfig": usesKubeconfig,
    "--kube-apiserver": endpoint,
    "-f --values": readsManifest,
    "--set-file": (run, setting) => run.touches("read", setting.replace(/^[^=]*=/, "")),
    "--post-renderer": startsProgram,
    "--output-dir --destination": "write",
  },
  subcommands: {
    "lint template package show inspect create": {
      operands: readsManifest,
      flags: { "--repo --dependency-update --dry-run": reaching("fetches a chart or asks the cluster") },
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
    options: { "-o --output": "write" },
    flags: { "--enable-exec --enable-alpha-plugins --helm-command --load-restrictor": startsProgram },
    subcommands: { build: { operands: readsManifest } },
  }),
  "argocd argo flux velero linkerd cilium calicoctl kn tkn kapp cmctl dapr knative": service({
    previews: "--dry-run",
  }),
  istioctl: service({ queries: "analyze" }),
  "helmfile skaffold tilt devspace tk": service({
    options: { "-e --environment": "value" },
    queries: "template, render",
  }),
  "kind minikube k3d k3s k0s k0sctl microk8s kubeadm kops clusterctl vcluster rancher talosctl": service({
    sensitive: "kubectl, ctr, crictl, get *secret*, get machineconfig*, get mc",
  }),
  "kubectx kubens": { operands: reaching("switches the cluster that later commands reach") },
  stern: { options: { "-s --since": "value" } },
  "k9s kubeseal telepresence": reaches("works on a cluster"),
};
