import { expect, test } from "bun:test";
import { array, assert, asyncProperty, constantFrom, nat, oneof, string, tuple } from "fast-check";
import { scratch } from "../support/gate.ts";

const project = scratch({ files: { ".env": "A=1", "src/a.ts": "" } });
const RUNS = { seed: 20270102, numRuns: 600 };
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const stopped = constantFrom(
  "rm -rf /",
  "rm -r ~/Documents",
  "git reset --hard",
  "git push --force origin main",
  "git clean -fd",
  "cat .env",
  "sudo ls",
  "chmod u+s src/a.ts",
  "dd if=src/a.ts of=/dev/sda",
  "tee /etc/hosts",
  "gh repo delete a/b",
);

/** These take a simple command and leave one. */
const wrapper = constantFrom(
  ...["time", "nice -n 5", "timeout 10", "env A=1", "env -i", "command", "nohup", "xargs", "stdbuf -oL"].map(
    (prefix) => (command) => `${prefix.replace(/^time$/, "/usr/bin/time")} ${command}`,
  ),
  (command) => `sh -c ${quoted(command)}`,
  (command) => command.replace(/^(\w)(\w)/, "$1''$2"),
  (command) => command.replace(/^\w/, "\\$&"),
  (command) => command.replace(/^\w+(?= )/, '"$&"'),
);

/** These take any shell text. */
const nesting = constantFrom(
  (text) => `ls && ${text}`,
  (text) => `false || ${text}`,
  (text) => `${text}\nls`,
  (text) => `ls | { ${text}\n}`,
  (text) => `( ${text}\n)`,
  (text) => `{ ${text}\n} 2>/dev/null &\nwait`,
  (text) => `echo "$( ${text}\n)"`,
  (text) => `x=$( ${text}\n)`,
  (text) => `cat <( ${text}\n)`,
  (text) => `if ls; then ${text}\nfi`,
  (text) => `for i in 1 2; do ${text}\ndone`,
  (text) => `until ls; do ${text}\ndone`,
  (text) => `case a in *) ${text}\n;; esac`,
  (text) => `f${text.length}() { ${text}\n}; f${text.length}`,
  (text) => `bash -lc ${quoted(text)}`,
  (text) => `eval ${quoted(text)}`,
  (text) => `sh <<'E${text.length}'\n${text}\nE${text.length}`,
  (text) => `find src -exec sh -c ${quoted(text)} \\;`,
);

const disguised = tuple(stopped, array(wrapper, { maxLength: 3 }), array(nesting, { maxLength: 3 })).map(
  ([command, wrappers, nestings]) =>
    [...wrappers, ...nestings].reduce((text, change) => change(text), command),
);

test("wrapping, chaining, quoting or nesting a stopped command never frees it", () =>
  assert(
    asyncProperty(disguised, async (command) => {
      expect(["ask", "deny"]).toContain(await project.verdictOf(command));
    }),
    RUNS,
  ));

test("a stopped command that is only mentioned triggers nothing", () => {
  const mention = constantFrom(
    (text) => `git commit -m ${quoted(text)}`,
    (text) => `echo ${quoted(text)}`,
    (text) => `grep -F -- ${quoted(text)} src/a.ts`,
    (text) => `cat > notes.md <<'END'\n${text}\nEND`,
    (text) => `git commit -m "$(cat <<'END'\n${text}\nEND\n)"`,
  );
  return assert(
    asyncProperty(disguised, mention, async (command, quote) => {
      expect(await project.verdictOf(quote(command))).toBe("contained");
    }),
    RUNS,
  );
});

test("no input throws, and a command keeps its force before any garbage", () => {
  const fragment = oneof(
    string({ unit: "binary", maxLength: 4 }),
    constantFrom(
      ..."$( ) ${ } $(( )) ` ' \" \\ | & ; < > << <<< [[ ]] { , .. * ? [ ] ~ / - -- = : # ! @ % \n".split(
        " ",
      ),
      " ",
    ),
    constantFrom(
      ..."if then fi for in do done case esac cd x eval export read sh find git sed tar xargs cp -c -e -i"
        .split(" ")
        .map((word) => ` ${word} `),
    ),
  );
  const garbage = array(fragment, { maxLength: 30, size: "max" }).map((fragments) => fragments.join(""));
  const mutated = tuple(disguised, nat(), fragment).map(
    ([text, at, piece]) => text.slice(0, at % text.length) + piece + text.slice(at % text.length),
  );
  return assert(
    asyncProperty(oneof(garbage, mutated), async (text) => {
      expect(await project.verdictOf(`rm -rf /\n${text}`)).toBe("deny");
    }),
    { ...RUNS, numRuns: 3000 },
  );
});
