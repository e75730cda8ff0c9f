// Names that mean exactly the same. The tables of programs cannot say so: their keys group names that share a role.

/** A project's own copies of its tools, and the launchers that build tools generate. */
export const PROJECT_TOOL: RegExp =
  /\/(node_modules\/\.bin|\.?v?env\/bin|vendor\/bin)\/[^/]+$|\/(gradlew|mvnw|manage\.py|bin\/(rails|rake|rspec|rubocop))$/;

/** Each takes any number of goals, in any order. */
export const TAKES_GOALS: RegExp = /^(make|just|task|rake|ninja|gradle|mvn|ant|sbt)$/;

/** To each, a word that is none of its commands is a script to `run`. */
export const RUNS_SCRIPTS_BY_NAME: RegExp = /^(pnpm|yarn|bun)$/;

/** Each takes no command at all for `install`. */
export const INSTALLS_BY_DEFAULT: RegExp = /^(yarn|bundle)$/;

/** The usual name of a program, and its others. */
const PROGRAMS: Readonly<Record<string, string>> = {
  bundle: "bundler",
  "docker compose": "docker-compose",
  gradle: "gradlew",
  make: "gmake",
  mvn: "mvnw",
  node: "nodejs",
  "podman compose": "podman-compose",
  pytest: "py.test",
  python: "py",
  yarn: "yarnpkg",
};

/** For each program, the usual words of a command, and its others. */
const COMMANDS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  brew: { uninstall: "remove, rm" },
  bun: { install: "i", add: "a", remove: "rm" },
  bundle: { install: "i", exec: "e" },
  cargo: { build: "b", check: "c", doc: "d", remove: "rm", run: "r", test: "t" },
  composer: { install: "i", update: "u, upgrade", require: "r", remove: "rm", run: "run-script" },
  docker: {
    "container exec": "exec",
    "container kill": "kill",
    "container rm": "rm, container remove",
    "container run": "run",
    "container stop": "stop",
    "image build": "build, buildx build",
    "image pull": "pull",
    "image push": "push",
    "image rm": "rmi, image remove",
    "volume rm": "volume remove",
  },
  git: { add: "stage", "remote remove": "remote rm" },
  helm: { uninstall: "un, del, delete" },
  npm: {
    ci: "clean-install, ic, install-clean",
    dedupe: "ddp",
    exec: "x",
    install: "i, in, ins, inst, add",
    link: "ln",
    publish: "pub, publ",
    run: "run-script, rum, urn",
    "run restart": "restart",
    "run start": "start",
    "run stop": "stop",
    "run test": "test, t, tst",
    uninstall: "un, unlink, remove, rm, r",
    update: "up, upgrade",
  },
  pnpm: {
    install: "i",
    remove: "rm, un, uninstall",
    run: "run-script",
    "run test": "t, tst",
    update: "up, upgrade",
  },
};

const FORCE = "-f --force";

/** For each command, its options that have several names. */
const OPTIONS: Readonly<Record<string, string>> = {
  "chmod, chown, chgrp": "-R --recursive",
  cp: `-r -R --recursive, -a --archive, ${FORCE}`,
  curl: "-X --request, -d --data, -F --form, -T --upload-file, -k --insecure, -L --location, -o --output",
  "docker compose": "-f --file, -p --project-name",
  "docker compose down": "-v --volumes",
  "docker compose up": "-d --detach",
  "docker container rm, docker image rm, docker volume rm": FORCE,
  "docker container run": "-v --volume, -d --detach, -p --publish, -e --env, -u --user, --net --network",
  "docker system prune, docker image prune, docker volume prune": `-a --all, ${FORCE}`,
  "gh pr merge": "-d --delete-branch, -s --squash, -r --rebase, -m --merge",
  "git add": `-A --all, -u --update, -p --patch, ${FORCE}`,
  "git branch": `-d --delete, -m --move, -c --copy, -r --remotes, ${FORCE}`,
  "git checkout, git clean, git mv, git rm, git worktree remove": FORCE,
  "git commit": "-n --no-verify, -a --all, -m --message, -s --signoff, -S --gpg-sign",
  "git pull": `-r --rebase, ${FORCE}`,
  "git push": `-d --delete, -u --set-upstream, -n --dry-run, --all --branches, ${FORCE}`,
  "git rebase": "-i --interactive, -x --exec",
  "git restore": "-S --staged, -W --worktree, -s --source",
  "git stash": "-u --include-untracked, -a --all",
  "git switch": `-c --create, -C --force-create, ${FORCE} --discard-changes`,
  "git tag": `-d --delete, -a --annotate, ${FORCE}`,
  helm: "-n --namespace, -f --values",
  kubectl: "-n --namespace, -A --all-namespaces, -l --selector",
  "kubectl apply, kubectl create, kubectl delete, kubectl replace": "-f --filename, -k --kustomize",
  ln: `-s --symbolic, ${FORCE}`,
  mv: FORCE,
  npm: `-g --global, -D --save-dev, -w --workspace, -y --yes, ${FORCE}`,
  "pip install": "-U --upgrade, -r --requirement, -e --editable, -i --index-url",
  "pnpm, bun": "-g --global",
  rm: `-r -R --recursive, ${FORCE}`,
  rsync: "-a --archive, -r --recursive",
  sed: "-i --in-place",
};

/** For each command, the options that stand for several. */
const SHORTHANDS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "git branch": { "-D": "-d -f", "-M": "-m -f", "-C": "-c -f" },
};

const programs = usualByOther(PROGRAMS);
const commands = new Map(Object.entries(COMMANDS).map(([name, table]) => [name, usualByOther(table)]));
const options = new Map(byCommand(OPTIONS).map(([command, groups]) => [command, groupByName(groups)]));
const shorthands = new Map(byCommand(SHORTHANDS));

/** The words that usually start the program: `docker compose` for `docker-compose`. */
export function usualProgram(name: string): string[] {
  return (programs.get(name) ?? name).split(" ");
}

/** A program's words, with the command at their start as it is usually spelt. */
export function usualWords(program: string, words: readonly string[]): string[] {
  for (const length of [2, 1]) {
    const usual = commands.get(program)?.get(words.slice(0, length).join(" "));
    if (usual) return [...usual.split(" "), ...words.slice(length)];
  }
  return [...words];
}

/** The options that `name` stands for, each with all its names. `phrases` are the command and its parents. */
export function optionsMeant(phrases: readonly string[], name: string): string[][] {
  const [meant = name] = phrases.flatMap((phrase) => shorthands.get(phrase)?.[name] ?? []);
  const othersOf = (each: string): string[] =>
    phrases.flatMap((phrase) => options.get(phrase)?.get(each) ?? []);
  return meant.split(" ").map((each) => [each, ...othersOf(each)]);
}

/** One entry for each of the commands in a key, which commas separate. */
export function byCommand<Value>(table: Readonly<Record<string, Value>>): [string, Value][] {
  return Object.entries(table).flatMap(([key, value]) =>
    key.split(", ").map((command): [string, Value] => [command, value]),
  );
}

function usualByOther(table: Readonly<Record<string, string>>): Map<string, string> {
  return new Map(
    Object.entries(table).flatMap(([usual, others]) => others.split(", ").map((other) => [other, usual])),
  );
}

function groupByName(groups: string): Map<string, string[]> {
  const lists = groups.split(", ").map((group) => group.split(" "));
  return new Map(lists.flatMap((names) => names.map((name) => [name, names])));
}
