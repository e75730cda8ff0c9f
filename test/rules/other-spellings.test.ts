// Which spellings of a command a rule covers. Nothing is executed.
import { expect, test } from "bun:test";
import { parsePolicy } from "../../src/config/policy/parse.ts";
import { rulesNotIn } from "../../src/config/policy/read.ts";
import { ruleMatches } from "../../src/rules/policy.ts";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const project = scratch({
  files: {
    "scripts/deploy.sh": "#!/bin/sh\necho hi\n",
    "scripts/seed.py": "",
    "manage.py": "",
    "package.json": "{}",
  },
});

async function covered(rule, commands) {
  const found = [];
  for (const command of commands)
    if (ruleMatches({ ...rule, source: "test" }, (await project.check(command)).action)) found.push(command);
  return found;
}

/** A rule, the commands that it catches, and those that it leaves. */
const COMMANDS = [
  [
    "./scripts/deploy.sh",
    "bash scripts/deploy.sh; sh -e ./scripts/deploy.sh; source scripts/deploy.sh; . scripts/deploy.sh; cd scripts && ./deploy.sh; cd scripts && bash deploy.sh",
    "cat scripts/deploy.sh; bash -n scripts/deploy.sh; bash other/deploy.sh; bash a.sh scripts/deploy.sh",
  ],
  ["deploy.sh prod", "bash scripts/deploy.sh prod", "bash scripts/deploy.sh dev"],
  ["scripts/*", "python3 -u scripts/seed.py", "python3 seed.py"],
  ["python scripts/seed.py", "./scripts/seed.py; uv run scripts/seed.py", "black scripts/seed.py"],
  ["python manage.py migrate", "./manage.py migrate; python3 manage.py migrate", "./manage.py test"],
  ["bin/rails db:drop", "bin/rails db:drop; bundle exec rails db:drop", "bin/rails test"],
  ["python *", "python3 a.py", "./scripts/deploy.sh; bash scripts/deploy.sh"],
  ["*project*", "project-tool", "bash scripts/deploy.sh"],

  ["rm -rf", "rm -fr a; rm -r -f a; rm -Rfv a; rm --recursive --force a", "rm -f a; rm -r a; rm -r -- -f"],
  [
    "git commit --no-verify",
    "git commit -n; git commit -anm x; git -C . commit -m x -n",
    "git commit -m x; git commit -mn; git commit -m -n; git log -n 1",
  ],
  ["git add -A", "git add --all; git stage -vA", "git add a; git add -u"],
  ["git branch -D", "git branch --delete --force a; git branch -df a", "git branch -d a; git branch -M a"],
  ["git push --force", "git push -uf origin a", "git push --force-with-lease; git push -u origin a"],
  ["git switch -c", "git switch --create a", "git -c color.ui=never switch a"],
  ["git checkout -- *", "git checkout -- a", "git checkout a"],
  [
    "terraform apply -auto-approve",
    "terraform apply --auto-approve; terraform apply -auto-approve=true",
    "terraform apply -auto-approve=false; terraform apply",
  ],
  ["kubectl delete -n prod*", "kubectl --namespace=prod-eu delete pod a", "kubectl delete -n dev pod prod"],
  ["docker run -it", "docker run -ti a; docker container run -i -t a", "docker run -i a"],
  ["frob -rf", "frob -f -r", "frob -force"],

  ["npm install", "npm i; npm add a; npm --silent i a", "npm ci; npm info i; npm init"],
  ["npm run test", "npm test; npm t; npm run-script test", "npm run test:unit; npm run t"],
  ["npm test", "npm run test", "npm run build"],
  ["yarn run build", "yarn build", "yarn add build"],
  ["yarn install", "yarn; yarn --frozen-lockfile", "yarn --version; yarn test"],
  ["docker rmi", "docker image rm a", "docker rm a"],

  ["pip install", "pip3 install a; pip3.12 -q install a", "pip3 list; pipx install a"],
  ["python3 -m http.server", "python -m http.server", "python -m pytest"],
  ["python2", "python2 a.py", "python3 a.py; python a.py"],
  ["docker compose down", "docker-compose -f a.yml down", "docker-compose logs down"],
  ["gradle publish", "./gradlew build publish", "./gradlew build"],
  [
    "npx prisma migrate reset",
    "pnpm prisma migrate reset; npx prisma@6 migrate reset",
    "npx prisma migrate dev",
  ],
  ["npx tsc", "npx -y tsc", "tsc"],

  ["make clean", "make build clean; make CC=gcc clean", "make build; make build -C clean"],
  ["git stash *", "git stash pop", "git stash; git status"],
  ["bash ./test", "./test; sh test", "test -f a"],
];

test.each(COMMANDS)("a restriction on %s", async (command, caught, left) => {
  const commands = `${caught}; ${left}`.split("; ");
  expect(await covered({ command, verdict: "deny" }, commands)).toEqual(caught.split("; "));
});

test.each([
  ["./scripts/deploy.sh", "bash scripts/deploy.sh"],
  ["rm -rf", "rm -fr a"],
  ["npm install", "npm i"],
  ["pip install", "pip3 install a"],
  ["make clean", "make deploy clean"],
])("a rule that allows %s does not cover %s", async (command, other) => {
  expect(await covered({ command, verdict: "allow" }, [other])).toEqual([]);
});

test.each([
  [
    "prod.example.com",
    "ssh deploy@prod.example.com uptime; ssh -p 22 prod.example.com; ssh -J prod.example.com other; scp a prod.example.com:/srv; rsync -a a me@prod.example.com:b; psql -h prod.example.com; psql 'host=prod.example.com dbname=a'; mysql --host=db.prod.example.com; redis-cli -h prod.example.com",
    "ssh other.example.com ping prod.example.com; scp prod.example.com other:/srv; grep -h prod.example.com a; git config user.email a@prod.example.com; psql -h notprod.example.com",
  ],
  ["localhost:5433", "psql -h localhost -p 5433", "psql -h localhost -p 5432"],
  ["example.com/admin", "curl example.com/admin", "ssh example.com"],
])("a restriction on the address %s", async (url, caught, left) => {
  expect(await covered({ url, verdict: "deny" }, `${caught}; ${left}`.split("; "))).toEqual(
    caught.split("; "),
  );
});

verdicts(
  "a skip example switches the wider reading off",
  {
    deny: ["docker-compose ps", "curl https://example.com/a"],
    contained: ["docker compose ps"],
    judge: ["ssh example.com"],
  },
  {
    policy: `rules:
  - { command: docker-compose, verdict: deny, examples: { skip: [docker compose up] } }
  - { url: example.com, verdict: deny, examples: { skip: [ssh example.com] } }
`,
  },
);

test("narrowing a rule with a skip example counts as removing it", () => {
  const rulesOf = (skip) =>
    parsePolicy(`rules: [{ command: rm -rf, verdict: ask, examples: { skip: [${skip}] } }]`, "a.yaml").value
      .rules;
  expect(rulesNotIn(rulesOf("ls"), rulesOf("rm -fr a"))).toHaveLength(1);
});
