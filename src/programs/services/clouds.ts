import { FETCHED } from "../../effects/markers.ts";
import { checksQuery } from "../databases/sql.ts";
import { reaches, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { worksHere } from "../language/tools.ts";
import { copiesRemotely } from "../network/remote.ts";
import { isPreview } from "./command-words.ts";
import { mentionsLocalPath, service } from "./service.ts";

/** Records the local files of `… cp SOURCE TARGET`, so that sending a secret is seen as that. */
function copies(run: Invocation): void {
  const at = run.operands.findIndex((word) =>
    /^(cp|scp|mv|sync|rsync|copy|upload|copyto|move|put|mirror)$/.test(word),
  );
  const isTrial = isPreview(run.args, "--dryrun --dry-run");
  if (at >= 0 && !isTrial) copiesRemotely(run, run.operands.slice(at + 1));
  if (run.operands.includes("cat")) run.prints(FETCHED);
}

/** `scripts/check-aws-queries.ts` checks these against the descriptions of what each operation returns. */
export const AWS_QUERIES = `*( *)? help $, sts get-caller-identity, configure list(-profiles)?, s3 ls,
  s3api (list-(buckets|objects(-v2)?|object-versions)|head-(bucket|object)|get-public-access-block|
    get-bucket-(policy|acl|cors|location|versioning|encryption|tagging|lifecycle-configuration)),
  ec2 describe-(instances|instance-(status|types)|images|volumes|snapshots|vpcs|subnets|security-groups|
    route-tables|addresses|network-interfaces|(nat|internet)-gateways|regions|availability-zones|tags),
  logs (tail|(filter|get)-log-events|describe-log-(groups|streams)),
  cloudwatch (describe-alarms|list-metrics|get-metric-(data|statistics)),
  cloudformation (list-(stacks|stack-resources|exports)|describe-stack(s|-events|-resources)|validate-template),
  iam (list-(users|roles|groups|policies|(attached-)?(user|role)-policies)|get-(user|role|policy|policy-version)),
  ecs (list-(clusters|services|tasks|task-definitions)|describe-(clusters|services)),
  eks (list-(clusters|nodegroups)|describe-(cluster|nodegroup)), ecr (describe-(repositories|images)|list-images),
  rds describe-db-(instances|clusters|snapshots), dynamodb (list-tables|describe-table|get-item|scan|query),
  elbv2 describe-(load-balancers|target-(groups|health)), route53 list-(hosted-zones|resource-record-sets),
  sqs (list-queues|get-queue-attributes), sns list-topics, acm list-certificates, kms list-(keys|aliases),
  secretsmanager (list-secrets|describe-secret), ssm describe-parameters, ce get-cost-and-usage`;

const AWS = service(AWS_QUERIES, {
  openEnded: true,
  switches: "--delete",
  names: "--profile --region --output --color --cluster --log-group-name --log-group-name-prefix",
  options: { "--query --filters --filter-pattern": "text", "--queue-url": "value", "--body": "read" },
  flags: { "--deb --debu": reaching("may log its credentials") },
  previews: { "--dryrun": "s3 (cp|mv|rm|sync)", "--dry-run": "ec2 *" },
  does(run) {
    copies(run);
    // Any value may be loaded from a file, and an error then quotes it.
    for (const word of run.args) if (/fileb?:\/\//.test(word)) mentionsLocalPath(run, word);
  },
});

const GCLOUD = service(
  `version, auth list, config (configurations )?list $, config get(-value)? (project|account|compute/*), logging read,
  projects (list|describe|get-iam-policy), services list, secrets (list|describe|versions list),
  iam (roles|service-accounts( keys)?) list, storage (ls|du|buckets list), artifacts (repositories|docker images) list,
  compute (disks|snapshots|networks( subnets)?|firewall-rules|addresses|zones|regions) (list|describe),
  sql (instances|databases|backups) list, pubsub topics list, (app|functions|run services) logs read`,
  {
    summaries: `(compute instances|container clusters|run (services|revisions|jobs)|functions|builds|app versions) list`,
    openEnded: true,
    names: "--project --region --zone --account --configuration",
    options: { "--format --filter": "text" },
    flags: { "--flags-file": reaching("takes its options from a file") },
    does: copies,
  },
);

const AZURE = service(
  `version, deployment (group|sub) what-if, keyvault (secret|key) list, webapp log tail,
  (account|group|vm|disk|aks|acr|webapp|functionapp|keyvault|lock|storage account|sql (server|db)|
    network (vnet|nsg|public-ip)) (list|show), acr repository (list|show-tags),
  (resource|role assignment|storage (container|blob)) list`,
  {
    openEnded: true,
    names: "-g --resource-group -n --name -o --output --subscription -c",
    options: { "--query": "text", "-f --file": "read" },
  },
);

const BIGQUERY: Program = {
  syntax: "words",
  options: { "--project_id --location --format -n --max_rows": "value" },
  switches: "--nouse_legacy_sql --schema",
  subcommands: {
    "ls show head version help": {},
    query: { does: (run) => checksQuery(run, run.operands.length > 0 ? run.operands.join(" ") : run.stdin) },
  },
  otherwise: reaches("changes or exports data"),
};

export const CLOUDS: ProgramTable = {
  "aws awslocal": AWS,
  gcloud: GCLOUD,
  az: AZURE,
  bq: BIGQUERY,
  gsutil: service("ls, du, stat, version, (iam|acl|cors|lifecycle|versioning) get", {
    switches: "-r -m -h -l -s",
    does: copies,
  }),
  "s3cmd s5cmd mc": service("ls, du", { does: copies }),
  "azcopy b2": service("version", { does: copies }),
  // A remote that is defined in place can name any host, or a program to start.
  rclone: service("(ls|lsd|lsl|lsf|size) *:(*)? $, listremotes $, version $", {
    options: { "--password-command": "shell", "--log-file": "write" },
    does: copies,
  }),
  doctl: service("account get, (compute (droplet|volume|domain)|kubernetes cluster) list, apps logs"),
  hcloud: service("(server|volume|network|firewall|image) (list|describe)"),
  eksctl: service("version, get (cluster|nodegroup)s?"),

  heroku: service("(apps|addons|releases|domains|ps) $, (apps|pg):info, logs, (auth:)?whoami", {
    names: "-a --app -r --remote -n",
    switches: "-t",
  }),
  "fly flyctl": service(
    "version $, logs, auth whoami, config validate, (apps|secrets|volumes|checks|ips) list",
    {
      summaries: "status, releases $, machines? list",
      names: "-a --app",
      switches: "-n --no-tail",
    },
  ),
  // With no command, or with a directory, these deploy.
  "vercel vc": service("ls, list, inspect, logs, whoami, (env|project|domains|dns) ls, build $", {
    does: worksHere,
  }),
  "netlify ntl": service("status, build $", { summaries: "sites:list", does: worksHere }),
  wrangler: service("whoami, types, (secret|deployments|d1|r2 bucket|kv (key|namespace)) list", {
    options: { "--outdir": "write" },
    previews: { "--dry-run": "deploy" },
    does: worksHere,
  }),
  supabase: service("(projects|secrets|functions|migration) list, gen types, migration new, db (diff|lint)", {
    previews: { "--dry-run": "db push" },
  }),
  firebase: service("(projects|apps):list, firestore:indexes"),
  railway: service("status, logs, whoami"),
  sam: service("build, validate", { does: worksHere }),
  [`linode-cli scw vultr-cli civo exo upctl yc ibmcloud aliyun tccli oci openstack govc cf render koyeb dokku kamal
    platform upsun terminus copilot amplify eb azd sst serverless sls`]: service("version $"),
  "aws-nuke cloud-nuke": reaches("deletes cloud resources"),
};
