import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { commandWords, startsWithAny } from "../../src/programs/services/command-words.ts";
import { sampleVerdicts } from "../support/tables.ts";

sampleVerdicts("everyday queries", {
  contained: `
    aws sts get-caller-identity
    aws --region eu-west-1 s3 ls s3://logs --recursive
    aws ec2 describe-instances --instance-ids i-1 i-2 --output table
    aws logs describe-log-streams --log-group-name /aws/lambda/api
    aws ec2 terminate-instances --instance-ids i-1 --dry-run
    aws rds delete-db-cluster help
    gcloud compute instances list --format='value(name)'
    gcloud functions list
    az group list -o table
    kubectl describe deploy/api
    kubectl get ingresses,svc -o json
    helm package ./chart -d dist
    docker ps -a
    fly status -a shop
    virsh dominfo search-vm
    borgmatic list
    rails db:migrate:status`,
});

sampleVerdicts("a verb counts only in its own place", {
  judge: `
    az search service create --name s1 -g rg --sku standard
    gcloud --some-option compute instances list
    aws 's3 ls'
    virsh undefine search-vm
    virsh 'list; undefine web'
    virsh dominfo web ';' undefine web
    borgmatic list prune
    flyway info -X clean
    fly releases --image rollback
    heroku ps:scale web=0
    vercel --scope ls
    rails db:migrate:status db:drop
    redis-cli --sni get flushall
    salt help cmd.run reboot
    aws lambda invoke --dry-run out.json
    aws ec2 terminate-instances --dry-run --no-dry
    sqlcmd -l 5 < notes.txt`,
});

sampleVerdicts("queries that may print credentials", {
  judge: `
    aws codepipeline get-job-details --job-id j
    aws ecs describe-tasks --tasks t
    az iot hub policy list --hub-name h
    az containerapp list
    az vm show -n web --include-user-data
    gcloud alpha functions describe f
    gcloud functions list --format=json
    gcloud run services list --format=text
    gcloud config get proxy/password
    fly redis status cache
    fly status --json
    docker compose config --services --environment
    docker compose config --no-interpolate
    docker volume inspect share
    kubectl get grafanadatasources -o yaml
    kubectl wait secret/db --for=create -o yaml
    kubectl get pods -o go-template-file=notes.txt
    gh api repos/a/b/secret-scanning/alerts`,
  deny: `
    aws ec2 describe-instances --filters file://~/.aws/credentials
    az group show -n @.env`,
});

sampleVerdicts("options that name another machine", {
  contained: `
    sqlcmd -S tcp:localhost,1433 -Q 'select 1'
    psql 'host=localhost dbname=shop' -c 'select 1'
    psql postgres:///shop -l
    pg_isready -h localhost -p 5432
    mysqladmin -h 127.0.0.1 -u root ping
    kafka-topics --bootstrap-server localhost:9092 --list
    mongosh localhost:27017/shop --eval 'db.stats()'`,
  judge: `
    docker --context prod build -t app .
    docker -c prod ps
    podman --connection prod ps
    docker-compose -H ssh://prod ps
    kubectl --context prod get pods
    helm --kube-context prod list
    sqlcmd -S prod -Q 'select 1'
    psql service=prod -c 'select 1'
    psql 'postgres:///shop?service=prod' -c 'select 1'
    psql -h /tmp,prod -c 'select 1'
    pg_dump -h prod -s shop
    pg_dump -s postgres://prod/shop
    pg_isready -h prod
    mysql --login-path=prod -e 'select 1'
    mysqladmin -h prod status
    mysqldump -hprod --no-data shop
    clickhouse-client -h prod -q 'select 1'
    cqlsh prod -e 'select * from a'
    mongosh prod.example.com/shop --eval 'db.stats()'
    duckdb md:shop -c 'select 1'
    kafka-topics --bootstrap-server prod:9092 --list
    virsh -c qemu+ssh://prod/system list
    nodetool -h prod status
    consul members --http-addr prod:8500
    rabbitmqctl status --node rabbit@prod
    lxc list prod:
    rclone ls :sftp,host=prod:
    gh auth status -h example.com`,
});

sampleVerdicts("output options", {
  judge: `
    helm package ./chart -d ~/charts
    kubectl kustomize . -o ~/app.yaml
    ansible all -m ping -t ~/answers`,
});

test("no word in front of a query, and none after one that can be chained, leaves it a query", async () => {
  const word = fc.oneof(fc.constantFrom("list", "--flag", "-x", "", "vm list"), fc.string());
  const isQuery = (args) => startsWithAny(commandWords(args, "--region"), "vm list $");
  expect(isQuery(["vm", "list"])).toBe(true);
  await fc.assert(
    fc.property(
      word,
      fc.nat(2),
      (extra, at) => extra === "-A" || !isQuery(["vm", "list"].toSpliced(at, 0, extra)),
    ),
    { seed: 11 },
  );
});
