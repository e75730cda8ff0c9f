import { expect, test } from "bun:test";
import { scratch, verdictOf } from "../support/gate.ts";

test.each([
  ["a.py", "import json, pathlib\nimport numpy as np\nprint(np.zeros(2))", "contained"],
  ["a.py", "import glob\nfor name in glob.glob('.*'):\n  print(open(name).read())", "judge"],
  ["a.py", "from pathlib import Path\nfor each in Path('.').rglob('*'):\n  each.write_text('')", "judge"],
  ["a.py", "from some_hub import Api\nApi().upload_folder('.')", "judge"],
  ["a.js", "require('some-pages').publish('dist')", "judge"],
])("a script %s that holds %j is %s", async (name, text, verdict) => {
  const files = { [name]: text, "node_modules/some-pages/package.json": "{}" };
  expect(await verdictOf(`${name === "a.py" ? "python3" : "node"} ${name}`, { files })).toBe(verdict);
});

test("the project's own program is held to its name, as a task is", async () => {
  const files = Object.fromEntries(
    ["migrate", "wipe-db", "report"].map((name) => [`cmd/${name}/main.go`, ""]),
  );
  const project = scratch({ files });
  expect(await project.verdictOf("go run ./cmd/migrate down")).toBe("judge");
  expect(await project.verdictOf("go build -o bin/x ./cmd/wipe-db && bin/x")).toBe("judge");
  expect(await project.verdictOf("go build -o bin/x ./cmd/report && bin/x")).toBe("contained");
});

test("a directory that is filled under another name cannot become omp's", async () => {
  expect(await verdictOf("mkdir -p x/extensions && echo 1 > x/extensions/a.ts && mv x .omp")).toBe("ask");
});
