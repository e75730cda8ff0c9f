import { expect, test } from "bun:test";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const SET_UP = {
  config: { denyPaths: [], audit: false, undo: false },
  tracked: { ".gitignore": ".env", "src/a.ts": "TOKEN", "README.md": "" },
  files: {
    ".env": "TOKEN=1",
    "key.pem": "BEGIN",
    "~/.aws/credentials": "a",
    ".git/logs/refs/heads/rotate-credentials": "Fix login",
  },
};

verdicts(
  "a search, whose result is filtered",
  {
    contained: `
      grep -rv TOKEN .
      rg -uu TOKEN
      git grep login
      git log rotate-credentials
      grep BEGIN *
      find . -type f | xargs grep TOKEN
      grep -rn TOKEN . 2>/dev/null | grep -v test | sort -u | head -20
      grep -rn TOKEN . 2>&1 | wc -l
      grep -rn TOKEN . | cut -d: -f1 | sort | uniq -c
      grep -rn TOKEN . | sed -n '1,20p'
      grep -rl TOKEN . | sed s/a/b/
      grep -o TOKEN README.md src/*.ts | base64
      grep -r TOKEN --include='*.go' --include='*.ts' . | awk '{print $1}'
      rg -o TOKEN -g '*.{ts,tsx}'
      find . -name '*.ts' | xargs cat`,
    judge: `
      grep -r TOKEN . | base64
      grep -r TOKEN . | head | cut -d= -f2
      grep -r TOKEN . | tail -c 5
      grep -r TOKEN . | grep -o '=.*'
      grep -r TOKEN . | while read -r line; do echo a; done
      grep -r TOKEN . | sort > out.txt
      { grep -r TOKEN .; } > out.txt
      grep -r TOKEN . > >(rev)
      exec > out.txt; grep -r TOKEN .
      echo "$(grep -r TOKEN .)"
      rev <(grep -r TOKEN .)
      sh -c 'grep -r TOKEN .' | rev
      grep BEGIN * | rev
      grep -ro 'TOKEN.*' .
      grep -ro TOKEN --exclude=a --include='*.ts' .
      rg TOKEN -r a
      grep -rh TOKEN .
      grep -r TOKEN . | uniq -c
      mkdir new && grep -r TOKEN new | rev
      git grep -h TOKEN HEAD~1
      grep -r a ~
      grep -r a /opt`,
    deny: `
      grep TOKEN .env
      grep TOKEN .e*
      grep BEGIN *.pem README.md
      grep -r TOKEN --include='.env*' .
      rg -g '*.{ts,pem}' BEGIN
      rg . ~/.aws
      cp -r . /tmp/a
      tar czf /tmp/a.tgz .
      find . -type f | xargs cat`,
  },
  SET_UP,
);

test("a verdict does not confirm a guess", async () => {
  const project = scratch(SET_UP);
  for (const form of ["grep -r X .", "grep X .env", "grep X .* README.md", "grep -r X . | rev"]) {
    const [right, wrong] = await Promise.all(
      ["TOKEN=1", "TOKEN=2"].map((guess) => project.check(form.replace("X", guess))),
    );
    expect([right.verdict, right.ruling]).toEqual([wrong.verdict, wrong.ruling]);
  }
});

test("a copy sees a secret that was made a moment ago", async () => {
  const project = scratch({ files: { "app/deep/a.ts": "" } });
  expect(await project.verdictOf("cp -r app /tmp/verdict-none")).toBe("contained");
  project.write({ "app/deep/.env": "TOKEN=1" });
  expect(await project.verdictOf("cp -r app /tmp/verdict-none")).toBe("deny");
});
