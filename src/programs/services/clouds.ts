import { FETCHED } from "../../effects/markers.ts";
import { checksQuery } from "../databases/sql.ts";
import { reaches, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { copiesRemotely } from "../network/remote.ts";
import { commandWords, isPreview } from "./command-words.ts";
import { service } from "./service.ts";

/** Records the local files of `… cp SOURCE TARGET`, so that sending a secret is seen as that. */
function copies(run: Invocation): void {
  const at = run.operands.findIndex((word) =>
    /^(cp|scp|mv|sync|rsync|copy|upload|copyto|move|put|mirror)$/.test(word),
  );
  const isTrial = isPreview(run.args, "--dryrun --dry-run");
  if (at >= 0 && !isTrial) copiesRemotely(run, run.operands.slice(at + 1));
  if (run.operands.includes("cat")) run.prints(FETCHED);
}

/** A `get-` operation that returns a document saves it to the file that stands by itself on the line. */
function aws(run: Invocation): void {
  copies(run);
  const [, operation, ...rest] = commandWords(run.args, "").filter((word) => !word.doubtful);
  const savesFile = operation?.text.startsWith("get-") && rest.some((word) => word.text !== "help");
  if (savesFile) run.reaches("may save a download to a file");
}

const AWS = service({
  strict: true,
  options: {
    "--profile --region --output --color --queue-url": "value",
    "--query --filters --filter-pattern": "text",
    "--body": "read",
  },
  queries: `* list-*, * describe-*, * get-*, * batch-get-*, * head-*, * lookup-*, * search-*, * validate-*, * simulate-*,
    * wait, * help $, * * help $, s3 ls, logs tail, logs filter-log-events, dynamodb scan, dynamodb query, configure list`,
  sensitive: `* get-*secret-value, * batch-get-secret-value, * get-*token, * get-*password, * get-password-data,
    * get-*credentials, * get-credentials*, * get-*credentials-with-iam, * get-login, * get-parameter*, * get-api-key*,
    * get-*access-details, * get-*key-pair, * get-*token-for-developer-identity, * get-instance-access,
    * get-compute-access, * get-object, * get-*url, * list-api-keys, lambda get-function, lambda list-functions,
    lambda get-function-configuration, ecs describe-task-definition, ec2 describe-instance-attribute,
    ec2 describe-vpn-connections, ec2 describe-launch-template-versions, ec2 get-launch-template-data,
    cognito-idp describe-user-pool-client, glue get-connection*, amplify get-app, amplify list-apps,
    elasticbeanstalk describe-configuration-settings, codebuild batch-get-projects, apprunner describe-service,
    * describe-*credentials, * get-tokens*, * get-stream-key, * get-usage-plan-key*, appconfig get-*configuration,
    lambda list-versions-by-function, autoscaling describe-launch-configurations, batch describe-job-definitions`,
  previews: "--dryrun --dry-run",
  does: aws,
});

const GCLOUD = service({
  options: { "--project --region --zone --account --configuration": "value", "--format --filter": "text" },
  flags: { "--flags-file": reaching("takes its options from a file") },
  groups: "run deploy",
  queries: `secrets list, secrets describe, secrets versions list, auth list, config list, config get, config get-value,
    config configurations list, logging read, iam service-accounts keys list, kms keys list, kms keys describe`,
  sensitive:
    "run services describe, run jobs describe, run revisions describe, functions describe, * * get-credentials, compute project-info",
  does: copies,
});

const AZURE = service({
  options: {
    "-g --resource-group -n --name -o --output --subscription": "value",
    "--query": "text",
    "-f --file": "read",
  },
  groups: "lock",
  queries: "keyvault secret list, keyvault key list, deployment * what-if, bicep build",
  sensitive:
    "* * list-publishing-profiles, * * * list-publishing-profiles, monitor app-insights component, containerapp show",
  previews: "--dryrun --what-if",
});

const BIGQUERY: Program = {
  syntax: "words",
  options: { "--project_id --location --format": "value" },
  subcommands: {
    "ls show head version help": {},
    query: {
      flags: { "--destination_table --schedule --replace --append_table": reaching("writes a table") },
      options: { "-n --max_rows": "value" },
      does: (run) => checksQuery(run, run.operands.length > 0 ? run.operands.join(" ") : run.stdin),
    },
  },
  otherwise: reaches("changes or exports data"),
};

export const CLOUDS: ProgramTable = {
  "aws awslocal": AWS,
  gcloud: GCLOUD,
  az: AZURE,
  bq: BIGQUERY,
  gsutil: service({
    strict: true,
    queries: "ls, du, stat, version, iam get, acl get, cors get, lifecycle get, versioning get",
    does: copies,
  }),
  "s3cmd s5cmd azcopy b2": service({ sensitive: "get*, account", previews: "--dry-run", does: copies }),
  rclone: service({
    strict: true,
    queries: "ls, lsd, lsl, lsf, lsjson, size, about, check, tree, listremotes, version",
    options: { "--password-command": "shell", "--log-file": "write" },
    flags: { "--dump": reaching("may log its credentials") },
    previews: "--dry-run",
    does: copies,
  }),
  mc: service({ sensitive: "alias, get", does: copies }),
  doctl: service({
    sensitive: "databases, database, db, d, apps spec, apps get",
  }),
  "hcloud linode-cli scw vultr-cli civo exo upctl yc ibmcloud aliyun tccli oci openstack eksctl govc":
    service({
      sensitive: "database, databases, dbaas, storage get, * * * get-serial-port-output",
    }),

  heroku: service({
    options: { "-a --app -r --remote": "value" },
    queries: "apps $, addons $, releases $, domains $, pipelines $, regions $, auth whoami",
    sensitive: "releases info, ps *, redis info",
  }),
  "fly flyctl": service({
    options: { "-a --app": "value" },
    queries: "secrets list, auth whoami, releases $, config validate",
  }),
  // With no command, or with a directory, these deploy.
  "vercel vc netlify ntl": service({
    queries: "env ls, build $",
    sensitive: "blobs get",
    flags: { "--prod": reaching("deploys") },
  }),
  wrangler: service({
    queries: "secret list, kv key list, types, deployments list",
    sensitive: "kv get, r2 object get",
    options: { "--outdir": "write" },
    previews: "--dry-run",
  }),
  supabase: service({
    queries: "secrets list, gen types, migration new",
    sensitive: "status, branches get",
    previews: "--dry-run",
  }),
  firebase: service({ queries: "firestore indexes $" }),
  cf: service({ queries: "apps, app, services, routes, spaces, orgs, target $" }),
  "railway render koyeb dokku kamal platform upsun terminus copilot amplify eb azd sst serverless sls":
    service({
      sensitive: "info, * info",
    }),
  sam: service({ queries: "build" }),
  "aws-nuke cloud-nuke": reaches("deletes cloud resources"),
};
