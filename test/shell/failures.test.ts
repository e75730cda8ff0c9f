import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const PROJECT = {
  tracked: {
    "src/app.ts": "",
    "guarded.sh": 'set -euo pipefail\nT=$(mktemp -d)\ntrap \'rm -rf "$T"/*\' EXIT\ntouch "$T/a"\n',
    "early-trap.sh": "set -e\ntrap 'rm -rf \"$T\"/*' EXIT\nT=$(mktemp -d)\n",
    "own-directory.sh": 'D=$(cd "$(dirname "$0")" && pwd)\nrm -rf "$D/dist"\n',
  },
  files: { "notes.txt": "Not in git.\n" },
};

verdicts(
  "a step that can fail",
  {
    deny: `
      T=$(mktemp -d -t probe); rm -rf "$T"/*
      rm -rf "$(mktemp -d)"/*
      T=$(mktemp -d); cd $T && rm -rf *
      T=$(mktemp -d); echo > "$T/etc/passwd"
      T=$(mktemp -d); chmod -R 700 "$T/"
      T=$(mktemp -d); set -e; rm -rf "$T"/*
      T=$(mktemp -d) || true; rm -rf "$T"/*
      T=$(mktemp -d) && touch "$T/a"; rm -rf "$T"/*
      T=$(mktemp -d) || exit; U=$(mktemp -d); rm -rf "$U"/*
      T=$(mktemp -d); [ -d $T ] && rm -rf "$T"/*
      T=$(mktemp -d); rm -rf "\${T?}"/*
      T=$(mktemp -d); (: "\${T:?}"); rm -rf "$T"/*
      export T=$(mktemp -d) && rm -rf "$T"/*
      set -u; T=$(mktemp -d); rm -rf "$T"/*
      set -e; set +e; T=$(mktemp -d); rm -rf "$T"/*
      set -e; export T=$(mktemp -d); rm -rf "$T"/*
      set -e; rm -rf "$(mktemp -d)"/*
      set -e; f() { local t=$(mktemp -d); rm -rf "$t"/*; }; f
      set -e; f() { t=$(mktemp -d); rm -rf "$t"/*; }; f || true
      set -e; if T=$(mktemp -d); true; then rm -rf "$T"/*; fi
      set -e; echo "$(T=$(mktemp -d); rm -rf "$T"/*)"
      set -e; bash -c 'T=$(mktemp -d); rm -rf "$T"/*'
      bash early-trap.sh`,
    ask: `
      T=$(mktemp -d); T=$(cd "$T" && pwd -P); rm -rf "$T"
      T=$(mktemp -d); cd "$T" && rm -rf *
      R=$(git rev-parse --show-toplevel); rm -rf "$R/dist"
      D=$(cd src && pwd); rm -rf "$D/dist"
      D=$(realpath src); rm -rf "$D/dist"
      D=$(readlink -f src); rm -rf "$D/dist"
      D=$(dirname "$(realpath dist/a/b)"); rm -rf "$D"/*`,
    judge: `
      T=$(mktemp -d); cd "$T"; rm notes.txt`,
    contained: `
      T=$(mktemp -d) && touch "$T/a" && rm -rf "$T"
      T=$(mktemp -d); mkdir "$T/bin"; echo a > "$T/a"; cat "$T/a"; rm -f "$T/a"; rm -rf "$T"
      T=$(mktemp -d); cd "$T"; touch a
      cd "$(git rev-parse --show-toplevel)" && cat src/app.ts
      rm -rf "$(pwd)/dist" "$(dirname src/a)/dist"
      bash guarded.sh && ls
      bash own-directory.sh`,
  },
  PROJECT,
);

test("a guard makes a failed step harmless, and without one the call is stopped", async () => {
  const project = scratch(PROJECT);
  const steps = fc.constantFrom("mktemp -d", "realpath dist", "readlink -f dist", "mktemp -d 2>/dev/null");
  const uses = fc.constantFrom('rm -rf "$T"/*', "rm -rf $T/", 'cd "$T" && rm -rf *', 'find "$T/" -delete');
  const guards = fc.constantFrom(
    "SET && { USE; }",
    "SET || exit 1; USE",
    "SET || { echo failed; exit 1; }; USE",
    "set -e; SET; USE",
    "set -o errexit; SET; USE",
    'SET; : "${T:?}"; USE',
    'SET; [ -n "$T" ] && { USE; }',
    'SET; test -d "$T" || exit; USE',
    'SET; [ "$T" = "" ] && exit; USE',
    "SET; if [[ -z $T || ! -d $T ]]; then exit 1; fi; USE",
    "if SET; then USE; fi",
    "if ! SET; then exit 1; fi; USE",
    "for n in 1 2; do SET || continue; USE; done",
  );
  await fc.assert(
    fc.asyncProperty(steps, uses, guards, async (step, use, guard) => {
      const fill = (text) => text.replace("SET", `T=$(${step})`).replace("USE", use);
      expect(await project.verdictOf(fill("SET; USE"))).toMatch(/ask|deny/);
      const { action } = await project.check(fill(guard));
      const removed = action.targets.filter(({ access }) => access === "delete");
      expect(removed.filter(({ spelled }) => !/\/(dist|tmp\.…)/.test(spelled))).toEqual([]);
    }),
    { seed: 1, numRuns: 150 },
  );
});
