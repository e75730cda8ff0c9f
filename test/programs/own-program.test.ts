import { expect, test } from "bun:test";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const BINARY = "\x7fELF\0";
const PROJECT = {
  tracked: { "cmd/shop/main.go": "", "cmd/deploy/main.go": "", "main.c": "", ".gitignore": "target\n" },
  files: { "target/debug/shop": BINARY, "target/debug/shop.d": "", "target/debug/other": BINARY },
};

verdicts(
  "the project's own program",
  {
    unfamiliar: `
      go run ./cmd/shop list
      go run cmd/shop/main.go --help
      cargo run --release -- status
      dotnet run --project src/App
      swift run
      go build -o /tmp/verdict-shop ./cmd/shop && /tmp/verdict-shop version
      gcc -o app main.c && ./app`,
    judge: `
      go run example.org/tool@latest
      go run example.org/tool
      go run ../other
      go run /tmp/main.go
      go run ./cmd/deploy
      go run ./cmd/shop reset --force
      go run -mod=mod ./cmd/shop
      cd /tmp && go run .
      cargo run -- --host db.example.com
      cargo run --manifest-path ~/other/Cargo.toml
      cargo run --bin migrate
      dotnet run --project ../other
      go build -o /tmp/verdict-shop example.org/tool && /tmp/verdict-shop
      go build -o /tmp/verdict-shop ./cmd/shop && cp /bin/ls /tmp/verdict-shop && /tmp/verdict-shop
      go build -o /tmp/verdict-shop ./cmd/shop && /tmp/verdict-shop ~/Documents
      go build -o git ./cmd/shop && ./git status`,
  },
  PROJECT,
);

test("a program that was built in the session is the project's own until something else changes it", async () => {
  const { check, verdictOf, workspace, write } = scratch(PROJECT);
  await Bun.sleep(20);
  workspace.ledger.begin("build", (await check("go build ./cmd/shop")).action);
  expect(await verdictOf("./shop list")).toBe("judge");
  write({ shop: BINARY, "target/debug/shop": BINARY, "target/debug/other": BINARY });
  workspace.ledger.end("build");
  expect(await verdictOf("./shop list")).toBe("contained");
  expect(await verdictOf("target/debug/shop list")).toBe("contained");
  expect(await verdictOf("target/debug/other list")).toBe("judge");
  write({ shop: `${BINARY}other` });
  expect(await verdictOf("./shop list")).toBe("judge");
});

test("a binary is the project's own if its build system shows that it makes it", async () => {
  const { verdictOf, write } = scratch({ tracked: { Makefile: "BIN := tool\napp: main.c\nscript:\n" } });
  await Bun.sleep(20);
  const built = ["app", "tool", "build/shop", "out/shop"];
  write(Object.fromEntries([...built, "main", "build/other"].map((path) => [path, BINARY])));
  write({ "build/CMakeFiles/shop.dir/link.txt": "", "out/shop.p/main.o": "", script: "#!/usr/bin/perl\n" });
  for (const path of built) expect(await verdictOf(`./${path} list`), path).toBe("contained");
  for (const command of ["./main", "build/other", "./script", "./app ~/Documents", "./app reset"])
    expect(await verdictOf(command), command).toBe("judge");
});

const REACHES = 'import "./other.js";\n';

verdicts(
  "the project's own program in an interpreted language",
  {
    unfamiliar: `
      node dist/cli.js list
      tsx src/cli.ts --help
      bun src/cli.ts list
      npm start
      python3 -m shop list
      python3 -c "import shop; print(shop.__version__)"
      python3 -c "from shop.cart import total; print('ok')"`,
    judge: `
      node src/other.js
      node scripts/cli.js
      node src/deploy.js
      node dist/cli.js reset --force
      node dist/cli.js ~/Documents
      node node_modules/tool/index.js
      cp src/other.js dist/cli.js && node dist/cli.js
      npm pkg set main=src/other.js && node src/other.js
      cd /tmp && node ~/work/project/dist/cli.js
      python3 -m wipe
      python3 -m shop.cart
      python3 -c "import nightly"
      python3 -c "import jobs.nightly"
      python3 -c "import shop.__main__"
      python3 -c "from shop import reset_db"
      python3 -c "from shop.cart import total; total()"
      python3 -c "from shop.cart import total; print(total())"
      python3 -c "from shop.cart import total as print; print()"
      python3 -c "from shop.settings import URL; print(URL)"`,
  },
  {
    tracked: {
      "package.json": JSON.stringify({
        main: "./dist/server.js",
        bin: { shop: "dist/cli.js", ship: "src/deploy.js" },
        scripts: { start: "node dist/server.js" },
      }),
      ...Object.fromEntries(
        ["src/cli.ts", "src/other.js", "src/deploy.js", "scripts/cli.js"].map((path) => [path, REACHES]),
      ),
      ...Object.fromEntries(
        ["shop/__init__", "shop/__main__", "shop/cart", "wipe/__main__", "nightly", "jobs/nightly"].map(
          (path) => [`${path}.py`, "import shop\n"],
        ),
      ),
    },
    files: { "node_modules/tool/package.json": '{"main":"index.js"}', "node_modules/tool/index.js": REACHES },
  },
);

test("an agent cannot make a script the project's own program by declaring it", async () => {
  const { verdictOf, write } = scratch({ tracked: { "job.js": REACHES } });
  await Bun.sleep(20);
  write({ "package.json": '{"main":"job.js"}' });
  expect(await verdictOf("node job.js")).toBe("judge");
});
