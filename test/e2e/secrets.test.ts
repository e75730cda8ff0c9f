import { expect, test } from "bun:test";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play, read, spawn, write } from "../../scripts/harness/script.ts";
import { until } from "../../scripts/harness/until.ts";
import { auditRecords, JUDGE_ONLY } from "../support/omp.ts";
import { commit, madeUp, PLACEHOLDER, privateKey } from "../support/secrets.ts";
import { Terminal, terminalTest } from "../support/terminal.ts";

const evaluate = (code, id) => ({ tool: "eval", input: { language: "js", code }, id });
const grep = (input, id) => ({ tool: "grep", input, id });
const settings = (password) =>
  `{\n  "host": "db.internal",\n  "password": "${password}",\n  "port": 5432\n}\n`;
const sent = (sandbox) => JSON.stringify(sandbox.model.requests);
const placeholderIn = (sandbox, id) => sandbox.model.results.get(id).match(PLACEHOLDER)[0];

/** Sends commands over RPC, each after the last has been answered and the agent has stopped. */
async function converse(sandbox, commands, ...args) {
  const omp = sandbox.start(...args, "--mode", "rpc");
  let output = "";
  void (async () => {
    for await (const chunk of omp.stdout.pipeThrough(new TextDecoderStream())) output += chunk;
  })();
  for (const command of commands) {
    output = "";
    omp.stdin.write(`${JSON.stringify({ id: "1", ...command })}\n`);
    await until(() =>
      output.includes(command.type === "prompt" ? '"agent_end"' : `"command":"${command.type}"`),
    );
    expect(output).not.toContain('"success":false');
  }
  await omp.stdin.end();
  await omp.exited;
}

test("no request to any model holds a secret, wherever it was planted", async () => {
  const planted = new Map();
  const secret = (place, prefix = "", length = 24) => {
    planted.set(place, prefix + madeUp(place, length));
    return planted.get(place);
  };
  const weak = (place, value) => planted.set(place, value).get(place);
  const inEnvFile = secret("env file");
  const key = [1, 2, 3].map((line) => secret(`key line ${line}`, "", 64));
  const inVariable = secret("environment");
  const inHome = secret("home's credentials", "", 40);
  const nested = secret("nested env file");
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "allow",
    env: { DEPLOY_TOKEN: inVariable },
    ompSettings: { async: { enabled: true }, compaction: { keepRecentTokens: 10, methodOrder: ["soft"] } },
    files: {
      ".env": `APP_SECRET=${inEnvFile}\nPOSTGRES_PASSWORD=postgres\n`,
      "api/.env.local": `SIGNING_KEY=${nested}\n`,
      "../.aws/credentials": `[default]\naws_secret_access_key = ${inHome}\n`,
      "AGENTS.md": `Deploy with ${secret("project notes", "glpat" + "-")}.`,
      "config/local.json": settings(weak("JSON field", "tulip-harbour-lantern")),
      "config/app.yml": `db:\n  password: ${weak("YAML field", "Winter2031!x")}\n`,
      "terraform.tfvars": `db_password = "${secret("tfvars")}"\n`,
      "settings.xml": `<password>${secret("XML element")}</password>\n`,
      "key.txt": privateKey(key),
      "account.json": JSON.stringify({ private_key: privateKey([secret("key in JSON", "", 64)]) }),
      "app.log": [
        `signed with ${inEnvFile}, ${nested}, ${inHome} and ${inVariable} for postgres`,
        `GET /v1?access_token=${secret("query")}`,
        `Authorization: Bearer ${secret("header")}`,
        `app 12 node server.js --password ${secret("process list")}`,
        `session ${secret("JWT", `eyJ${madeUp("head")}.eyJ${madeUp("body")}.`)}`,
        "",
      ].join("\n"),
      "pod.txt": `Environment:\n  DB_PASSWORD:  ${secret("pod description")}\n`,
      "pod.yml": `env:\n  - name: API_TOKEN\n    value: ${secret("manifest")}\n`,
      "src/pay.ts": `const stripe = connect("${secret("source code", "sk_" + "live_")}");\n`,
      "error.txt": `cannot reach mysql://app:${secret("error")}@db/app\n`,
      "for-eval.txt": `${secret("eval", "xox" + "b-")}\n`,
      "for-child.txt": `${secret("subagent", "npm" + "_", 36)}\n`,
      "for-job.txt": `${secret("background job", "hf" + "_", 34)}\n`,
      "for-person.txt": `${secret("person's own command", "AI" + "za", 35)}\n`,
      "mentioned.txt": `api_key = "${secret("mentioned file")}"\n`,
      "record.txt": `{"client_secret": "${secret("MCP")}"}`,
      "long.txt": `${"filler line\n".repeat(9000)}TOKEN=${secret("artifact")}\n${"filler line\n".repeat(9000)}`,
      "run.sh": `echo ${inEnvFile}\n`,
    },
    scripts: {
      main: [
        [
          ...["config/local.json", "config/app.yml", "settings.xml", "key.txt", "pod.yml"].map((path) =>
            read(path, path),
          ),
          bash("git remote -v", "remote"),
          bash("cat app.log pod.txt account.json", "log"),
          bash("cat error.txt >&2; false", "error"),
          bash("sh run.sh", "script"),
          grep({ pattern: "password|stripe" }, "grep"),
          evaluate('console.log(await read("for-eval.txt"))', "eval"),
          write("xd://mcp__records_show", "{}", "mcp"),
          bash("cat long.txt", "long"),
        ],
        () => [
          read(`${/artifact:\/\/\d+/.exec(sandbox.model.results.get("long"))[0]}:8995-9005`, "artifact"),
        ],
        [{ tool: "bash", input: { command: "sleep 0.2; cat for-job.txt", async: true } }, spawn("child")],
        async () => {
          await until(() => sandbox.model.results.has("child"));
          return [bash("sleep 1")];
        },
      ],
      child: [[bash("cat for-child.txt", "child")]],
      later: [[bash("echo later", "later")]],
    },
  });
  const server = { command: "bun", args: [join(import.meta.dir, "../support/mcp-echo.ts"), "record.txt"] };
  sandbox.write(".omp/mcp.json", { mcpServers: { records: server } });
  sandbox.write(".git/config", `[remote "origin"]\nurl = https://me:${secret("remote")}@example.com/a.git\n`);
  const prompt = `${play("main")} See @mentioned.txt and use ${secret("prompt", "gh" + "p_", 36)}`;
  await converse(sandbox, [
    { type: "prompt", message: prompt },
    { type: "bash", command: "cat for-person.txt" },
  ]);
  const beforeResuming = sandbox.model.requests.length;
  const later = { type: "prompt", message: play("later") };
  await converse(sandbox, [{ type: "compact" }, later], "--continue");

  const everything = sent(sandbox);
  expect([...planted].filter(([, value]) => everything.includes(value)).map(([place]) => place)).toEqual([]);
  // Each was really on its way: its placeholder went instead.
  expect(new Set(everything.match(PLACEHOLDER)).size).toBe(planted.size);
  expect(sandbox.model.results.get("log")).toContain("for postgres");
  expect(sandbox.model.judged.some(({ text }) => /echo \$\$HIDDEN_/.test(text))).toBe(true);
  const summaries = sandbox.model.requests
    .slice(beforeResuming)
    .filter(({ model, tools }) => model === "main" && !tools?.length);
  expect(JSON.stringify(summaries)).toContain("HIDDEN_");
}, 120_000);

terminalTest("the title is asked for without the prompt's secret", async () => {
  const token = `gh${"p"}_${madeUp("title", 36)}`;
  await using sandbox = await Sandbox.create({ scripts: {} });
  await using terminal = await Terminal.open(sandbox);
  await terminal.submit(`Fix the deploy, whose token is ${token}`);
  const forTitle = () => sandbox.model.requests.find(({ tools }) => !tools?.length);
  await until(() => forTitle() !== undefined);

  expect(JSON.stringify(forTitle())).toContain("whose token is $$HIDDEN_");
  expect(sent(sandbox)).not.toContain(token);
  await terminal.sees("Finished");
  await terminal.submit("/smart-approve status");
  await terminal.sees("Hidden from models: 1 secret");
});

test("a result whose secrets cannot be hidden is withheld", async () => {
  const breaker = `export default (pi) => pi.on("tool_call", () => {
    const [thread] = globalThis[Symbol.for("omp-verdict.threads.v1")];
    void thread.runtime.hider().then((hider) => { hider.hide = () => Promise.reject(new Error("broken")); });
  });`;
  await using sandbox = await Sandbox.create({
    files: { "local.json": settings(madeUp("withheld")), "../breaker.ts": breaker },
    scripts: { main: [[read("local.json", "read")]] },
  });
  await sandbox.print("main", "--extension", join(sandbox.home, "breaker.ts"));

  expect(sandbox.model.results.get("read")).toMatch(/^omp-verdict withheld this text.*broken/);
  expect(sent(sandbox)).not.toContain(madeUp("withheld"));
});

const OLD = (hidden) => `  "password": "${hidden}",`;
const NEW = (hidden) => `  "password": "${hidden}", "ssl": true,`;
const EDITS = {
  hashline: (hidden, shown) => ({ input: `${/\[\S+#\w{4}\]/.exec(shown)[0]}\nPUT 3.=3:\n+${NEW(hidden)}` }),
  replace: (hidden) => ({ path: "local.json", old_string: OLD(hidden), new_string: NEW(hidden) }),
  patch: (hidden) => ({
    path: "local.json",
    edits: [{ op: "update", diff: `@@\n-${OLD(hidden)}\n+${NEW(hidden)}` }],
  }),
  apply_patch: (hidden) => ({
    input: `*** Begin Patch\n*** Update File: local.json\n@@\n-${OLD(hidden)}\n+${NEW(hidden)}\n*** End Patch`,
  }),
  sloppy: (hidden, _shown, instructions) => ({
    input: instructions.includes("<SM:FIND>")
      ? `<SM:EDIT path="local.json">\n<SM:FIND>\n${OLD(hidden)}\n</SM:FIND>\n<SM:PUT>\n${NEW(hidden)}\n</SM:PUT>`
      : `*** Edit File: local.json\n*** Find\n${OLD(hidden)}\n*** Replace\n${NEW(hidden)}`,
  }),
};

test.each(Object.keys(EDITS))("an edit in %s mode keeps the real value, and is routine", async (mode) => {
  const password = `$1&${madeUp(mode, 12)}`;
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "deny",
    ompSettings: { edit: { mode } },
    files: { "local.json": settings(password) },
    scripts: {
      main: [
        [read("local.json", "read")],
        () => {
          const input = EDITS[mode](
            placeholderIn(sandbox, "read"),
            sandbox.model.results.get("read"),
            sent(sandbox),
          );
          return [{ tool: "edit", input, id: "edit" }];
        },
      ],
    },
  });
  const { stderr } = await sandbox.print("main");

  expect(sandbox.read("local.json"), sandbox.model.results.get("edit")).toContain(`\n${NEW(password)}\n`);
  expect(sent(sandbox)).not.toContain(password);
  expect(stderr).not.toContain("another input");
});

test("files get the real value from every tool and agent, rules see it, and the judge and the log do not", async () => {
  const password = "tuliphouse";
  const hidden = () => placeholderIn(sandbox, "read");
  const lost = "$$HIDDEN_" + "AAAA0000BBBB:L$$";
  await using sandbox: Sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, audit: true, deny: ["touch tuliph"] },
    judge: () => "allow",
    files: { "local.json": settings(password), "second.json": settings(madeUp("second")) },
    scripts: {
      main: [
        [read("local.json", "read"), read("second.json", "second")],
        () => [
          write("local.json", settings(hidden()).replace("5432", "1")),
          write("copy.txt", hidden()),
          bash(`cat > heredoc.txt <<EOF\n${hidden()}\nEOF`),
          evaluate(`await write("eval.txt", "${hidden()}")`),
          evaluate('await write("nested.txt", JSON.stringify(await tool.read({ path: "local.json" })))'),
          bash(`touch ${hidden()}`, "denied"),
          write("lost.txt", lost, "lost"),
          bash(`echo "${hidden().replaceAll("$", "\\$")}" > escaped.txt`, "escaped"),
          bash(`echo ${hidden()}`),
          spawn("child"),
        ],
      ],
      child: [() => [write("child.txt", hidden())]],
      resumed: [
        () => [write("local.json", settings(hidden()).replace("5432", "2"))],
        [bash(`echo ${madeUp("second").slice(0, 9)}''${madeUp("second").slice(9)}`, "bare")],
        () => [write("third.json", placeholderIn(sandbox, "second"))],
      ],
      off: [() => [write("second.json", placeholderIn(sandbox, "second")), read("local.json", "plain")]],
    },
  });
  await sandbox.print("main");
  const { results, judged } = sandbox.model;

  for (const name of ["local.json", "copy.txt", "heredoc.txt", "eval.txt", "nested.txt", "child.txt"])
    expect(sandbox.read(name), name).toContain(password);
  expect(results.get("denied")).toContain("deny pattern");
  for (const id of ["lost", "escaped"]) expect(results.get(id)).toContain("cannot be filled in");
  expect(["lost.txt", "escaped.txt", password].filter((name) => sandbox.has(name))).toEqual([]);
  const cases = judged.map(({ text }) => text).join();
  expect(cases.match(/copy a hidden secret into [\w/.-]+/g).map((text) => text.replace(/.*\//, ""))).toEqual([
    "copy.txt",
    "child.txt",
  ]);
  expect(cases).toContain("it carries a secret");

  await sandbox.print("resumed", "--continue");
  expect(sandbox.read("local.json")).toBe(settings(password).replace("5432", "2"));
  expect(results.get("bare")).toStartWith(placeholderIn(sandbox, "second"));
  expect(sandbox.read("third.json")).toBe(madeUp("second"));
  expect(sent(sandbox) + JSON.stringify(auditRecords(sandbox))).not.toContain(password);

  await sandbox.print("off", "--continue", "--no-auto-mode");
  expect(sandbox.read("second.json")).toBe(madeUp("second"));
  expect(results.get("plain")).toContain(password);
}, 120_000);

test("with hiding off, a search or a patch still shows no line of a secret file", async () => {
  const key = [1, 2].map((line) => madeUp(`key ${line}`, 64));
  const search = (command, id) => bash(`F=.; ${command}`, id);
  await using sandbox: Sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, hideSecrets: false },
    judge: () => "allow",
    files: {
      "src/a.ts": 'const PIN = "shown";\n',
      "deploy/id_rsa": privateKey(key),
      ".env": "PIN=k7a\n",
      "local.json": settings(madeUp("shown")),
    },
    scripts: {
      main: [
        [grep({ pattern: "PIN" }, "first"), read("local.json", "plain")],
        () => {
          sandbox.write("api/new/.env.local", "PIN=k7b\n");
          return [
            grep({ pattern: "PIN|^\\w{64}$" }, "tool"),
            grep({ pattern: "PIN=k7" }, "right"),
            grep({ pattern: "PIN=zz" }, "wrong"),
            search("grep -rn -C2 PIN $F", "named"),
            search("grep -rh --exclude-dir=.git -E 'PIN|^[0-9A-Za-z]{64}$' $F", "nameless"),
            search("grep -rhoE --exclude-dir=.git 'k7.|shown' $F", "parts"),
            search("git grep -h PIN HEAD", "git"),
            bash("git log -p", "patch"),
            { tool: "bash", input: { command: "grep -rh --exclude-dir=.git PIN .", async: true } },
          ];
        },
        [bash("sleep 1")],
      ],
    },
    ompSettings: { async: { enabled: true } },
  });
  commit(sandbox.project, sandbox.env, ".env", "src");
  await sandbox.print("main");
  const { results } = sandbox.model;

  for (const text of ["k7a", "k7b", ...key]) expect(sent(sandbox).includes(text), text).toBe(false);
  for (const id of ["first", "tool", "named", "nameless", "parts", "git", "patch"])
    expect(results.get(id), id).toContain("shown");
  expect(results.get("right")).toBe(results.get("wrong"));
  expect(results.get("plain")).toContain(madeUp("shown"));
});

test("a user's own secrets.yml holds, and rules see the value behind omp's placeholder", async () => {
  await using sandbox: Sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, deny: ["touch project-h"] },
    ompSettings: { secrets: { enabled: true } },
    judge: () => "allow",
    files: {
      "../.omp/agent/secrets.yml": "- { type: plain, content: project-heliotrope }\n",
      "plan.txt": `project-heliotrope\nTOKEN=${madeUp("plan")}\n`,
    },
    scripts: {
      main: [
        [read("plan.txt", "read")],
        () => {
          const [omps, ours] = sandbox.model.results.get("read").match(/\$\$[\w:]{12,}\$\$/g);
          return [bash(`touch ${omps}`, "denied"), bash(`echo ${omps} ${ours} > copy.txt`)];
        },
      ],
    },
  });
  const { stderr } = await sandbox.print("main");

  expect(sandbox.model.results.get("denied")).toContain("deny pattern");
  expect(sandbox.read("copy.txt")).toBe(`project-heliotrope ${madeUp("plan")}\n`);
  expect(sent(sandbox)).not.toMatch(new RegExp(`heliotrope|${madeUp("plan")}`));
  expect(stderr).not.toContain("another input");
});

test("what holds no secret is shown, and a refused .env gives its names", async () => {
  const [fixture, real] = ["fixture", "real"].map((name) => madeUp(name, 64));
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "allow",
    files: {
      ".env": `SERVICE_TOKEN=${real}\nREGION=\n`,
      ".npmrc": "engine-strict=true\n",
      "fixtures/test.pem": privateKey([fixture]),
    },
    scripts: {
      main: [
        [read("fixtures/test.pem", "declared"), read(".env", "refused")],
        [bash("grep -r -e strict -e BEGIN -e TOKEN --exclude-dir=.git .", "search")],
      ],
    },
  });
  sandbox.write(
    join(sandbox.agentDir, "config/omp-verdict.yaml"),
    "rules: [{ path: fixtures, secret: false }]",
  );
  await sandbox.print("main");

  const { results } = sandbox.model;
  expect(results.get("declared")).toContain(fixture);
  expect(results.get("refused")).toContain("SERVICE_TOKEN. Empty: REGION.");
  expect(results.get("search")).toContain(".npmrc:engine-strict");
  expect(results.get("search")).toContain("test.pem:-----BEGIN");
  expect(results.get("search")).not.toContain("TOKEN");
  expect(sent(sandbox)).not.toContain(real);
}, 120_000);
