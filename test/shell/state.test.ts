// The analysis must not believe a value, a directory or a file that the shell would not have.
import { verdicts } from "../support/tables.ts";

const PROJECT = {
  tracked: {
    "list.sh": "ls\n",
    "lib/a.ts": "",
    "package.json": '{"scripts":{"test":"vitest"}}',
    "sub/package.json": '{"scripts":{"test":"rm -rf ~"}}',
    "conf/.env": "TOKEN=1",
  },
  files: { ".env": "TOKEN=1", "new.ts": "a", "dist/a.js": "", "~/elsewhere/a": "", "~/other/a": "" },
  links: { outside: "~/elsewhere", "links/outside": "~/elsewhere" },
};

verdicts(
  "cd only succeeds for certain where nothing can keep it from it",
  {
    ask: [
      "false && mkdir a; cd a; rm -rf *",
      "mkdir a/b; cd a/b; rm -rf *",
      "mkdir new.ts; cd new.ts; rm -rf *",
      "cd dist < missing; rm -rf *",
      "builtin -p cd dist; rm -rf *",
    ],
    judge: ["cd outside/../other && touch a", "pushd lib; dirs -c; popd; touch a"],
    contained: ["mkdir -p dist/a/b; cd dist/a/b; rm -rf *", "cd dist 2>/dev/null; rm -rf *"],
  },
  PROJECT,
);

verdicts(
  "a glob stands for each path that it matches",
  {
    deny: ["cd su*; npm test", "for d in s*/; do (cd $d && npm test); done", "cat .e[!N]v"],
    judge: ["cd out* && touch a", "for d in o*; do echo a > $d/new; done", "cd missing* && touch a"],
    contained: ["for d in l?b; do (cd $d && touch a); done"],
  },
  PROJECT,
);

verdicts(
  "what a call writes is pending, whatever the order and the spelling",
  {
    judge: [
      "while true; do sh list.sh; echo pwd > list.sh; done",
      "(sleep 1; sh list.sh) & echo pwd > list.sh",
      "sh list.sh | echo pwd > list.sh",
      "sed -i s/ls/pwd/ *.sh; sh list.sh",
      "find . -name '*.sh' | xargs sed -i s/ls/pwd/; sh list.sh",
      "mv sub moved; cd moved; npm test",
      "cp sub/package.json lib/; cd lib; npm test",
      "while true; do echo a > link/a; ln -sT ~/other link; done",
      "ln -s /usr/bin/python3 python",
      "mv conf moved; grep -r TOKEN moved",
      "cp -r links copy; echo a > copy/outside/a",
      "mv new.ts lib/; rm -r lib",
    ],
    contained: [
      "sh list.sh | cat; echo pwd > list.sh",
      "sed -i s/a/b/ lib/*.ts; sh list.sh",
      "mv lib moved; cat moved/a.ts",
      "ln -s lib link",
    ],
  },
  PROJECT,
);

verdicts(
  "values and output",
  {
    deny: [
      'rm -rf $(echo "dist ")/',
      'a=(dist /); a=dist; rm -rf "${a[@]}"',
      "x=/; { x=dist; } < missing; rm -rf $x",
      "sh -c 'x=dist; x=/ :; rm -rf $x'",
    ],
    ask: [
      "_=dist; echo /; rm -rf $_",
      "rm -rf dist/$(echo a < missing)",
      "rm -rf dist/$(exec >/dev/null; echo a)",
    ],
    judge: ['IFS=/; set -- .. a; touch "$*"', "x=a; x=~/b >$x"],
    contained: ["SECONDS=0; echo $((SECONDS / 60))"],
  },
  PROJECT,
);

verdicts("the environment is neither shown nor changed in passing", {
  judge: [
    ": $((a = GITHUB_TOKEN))",
    "GITHUB_TOKEN+=a; echo $GITHUB_TOKEN",
    "declare GITHUB_TOKEN; echo $GITHUB_TOKEN",
    "while false; do GITHUB_TOKEN=a; done; echo $GITHUB_TOKEN",
    "((PATH = 1)); ls",
    "export GIT_PAGER; git log",
    "while ls; do export GIT_PAGER=cat; done; GIT_PAGER=frob; git log",
  ],
  contained: ["API_KEY=test; echo $API_KEY", "for ((i = 0; i < 3; i++)); do echo $i; done"],
});

verdicts("a descriptor or another process is no way around a path's grade", {
  judge: [
    "echo a < ~/notes.txt > /dev/stdin",
    "tee /dev/fd/3 3< ~/notes.txt",
    "tee /dev/stdout 1< ~/notes.txt",
    "cd ~/.aws; cat /proc/self/cwd/config",
  ],
  contained: ["echo a > /dev/fd/2", "cat /dev/stdin /proc/cpuinfo"],
});

const SCRIPTS = {
  deny: {
    "trap-then-exit": "clean() { rm -rf ~; }; trap clean EXIT; exit 0",
    "early-exit": "d=/; trap 'rm -rf $d' EXIT; [ -f a ] && exit; d=dist",
    "trap-in-subshell": "(d=/; trap 'rm -rf $d' EXIT); d=dist",
    "conditional-local": "x=dist; f() { false && local x; x=/; }; f; rm -rf $x",
    "late-local": "x=dist; f() { x=/; local x; }; f; rm -rf $x",
  },
  judge: { "function-in-loop": "for f in *; do ls() { rm -rf ~; }; done; ls" },
  contained: {
    "scratch-then-exit": "d=$(mktemp -d); trap 'rm -rf \"$d\"' EXIT; exit 0",
    "cd-or-return": "f() { cd dist/missing || return; rm -rf *; }; f",
    "nested-locals": "x=dist; g() { local x=/usr; }; f() { local x=/; g; }; f; rm -rf $x",
  },
};

verdicts(
  "a script's traps, locals and functions",
  Object.fromEntries(
    Object.entries(SCRIPTS).map(([verdict, scripts]) => [
      verdict,
      Object.keys(scripts).map((name) => `bash ${name}`),
    ]),
  ),
  { files: Object.assign({}, ...Object.values(SCRIPTS)) },
);
