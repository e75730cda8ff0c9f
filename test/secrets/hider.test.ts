import { afterAll, describe, expect, test } from "bun:test";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { Hider } from "../../src/secrets/hider.ts";
import { withoutSecretLines } from "../../src/secrets/search-lines.ts";
import { ValueIndex } from "../../src/secrets/value-index.ts";
import { Vault } from "../../src/secrets/vault.ts";
import { commit, madeUp, PLACEHOLDER, privateKey } from "../support/secrets.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "hider-")));
afterAll(() => rmSync(root, { recursive: true }));

function setUp(files = {}, environment = {}) {
  const project = mkdtempSync(join(root, "project-"));
  const put = (name, text) => {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text);
  };
  for (const [name, text] of Object.entries(files)) put(name, text);
  const vault = new Vault(
    (value) => `$$HIDDEN_${Bun.SHA256.hash(value, "hex").slice(0, 12).toUpperCase()}$$`,
  );
  const hider = new Hider(vault, root, environment);
  const hide = async (text) => {
    await hider.refresh(project);
    return hider.hide(text, { project, deadline: Infinity });
  };
  const shown = async (text) => (await hide(text)).replace(PLACEHOLDER, "%");
  return { project, put, vault, hider, hide, shown };
}

const VALUE = madeUp("value");
const KEY = [madeUp("first", 64), madeUp("second", 64), "AbCd0123="];

describe("by its place", () => {
  test.each([
    ["origin\thttps://me:%@example.com/a.git (fetch)", "hunter2hunter2"],
    ["DATABASE_URL=postgres://app:%@db/app", "tulip-harbour"],
    ['12:  "password": "%",', "correct horse battery"],
    ['{"user":"me","password":"%"}', "tulipharbourlantern"],
    ['  "apiKey": "%",'],
    ["conf/app.yml:3:  password: %", "tulipharbour"],
    ["+  client_secret: %"],
    ['db_password = "%"', "tulip-harbour-lantern"],
    ["spring.datasource.password=%", "tulip-harbour"],
    ["export DB_PASSWORD='%'", "p$ss&w0rd;(x)"],
    ["DB_PASSWORD=%\r\nPORT=1"],
    ["password: %\r\nport: 1"],
    ["'password' => '%',"],
    ["Server=db;User=sa;Password=%;", "Winter2031x"],
    ["node server.js --api-key=% --port 80"],
    ["level=info token=% user=5"],
    ["3:  - name: DB_PASSWORD\n4:    value: %"],
    ["mysql -u root -p% app"],
    ["curl -u me:% https://example.com"],
    ['db_password            = "%"', "tulip-harbour-lantern"],
    ["password:\t% # of production", "tulip-harbour"],
    ["DB_PASSWORD_PROD=%", "tulip-harbour"],
    ["secret_key_base: %"],
    ["3:DB_PASSWORD=%\nPORT=1", "x7(ab$cd&efgh"],
    ["origin\thttps://%@git.test/a.git (fetch)"],
    ["API_KEY_MAPS=%"],
    ["login ok password: % user: me"],
    ['{"auth": "%"}'],
    ['"signingKey": "%"'],
    ["    client-key-data: %"],
    ["Server=db;Pwd=%;"],
    ["define('DB_PASSWORD', '%');"],
    ['<add key="ApiKey" value="%"/>'],
    ['{"name":"DB_PASSWORD","value":"%"}'],
    ['os.environ["API_KEY"] = "%"'],
    ["ENV API_TOKEN %"],
    ["GET /maps?key=%&zoom=1"],
    ["see %.", `do${"p"}_v1_${"a1".repeat(32)}`],
    ["see %.", `gh${"p"}_${"a".repeat(36)}`],
  ])("%j is hidden", async (text, value = VALUE) => {
    expect(await setUp().shown(text.replace("%", () => value))).toBe(text);
  });

  test.each([
    "password: user.password",
    "  password: newPassword",
    "  password: SecretStr",
    "token = getToken()",
    "connect(password=self.password, token=access_token)",
    "const token = await fetchToken(oauth2Client);",
    'const STORAGE_KEY = "sidebar-width-v2";',
    'password: "Enter a password",',
    '{ token: "punctuation.definition" }',
    `token_id: ${VALUE} secret_hash=${VALUE} author: ${VALUE} nextPageToken: ${VALUE} cache_key ${VALUE}`,
    "DB_PASSWORD=$(cat<file1)",
    "    password=read_password(fd1)",
    "POSTGRES_PASSWORD=postgres",
    "postgres://postgres:postgres@localhost/app",
    "API_KEY=your-api-key-here",
    "password: ${{ secrets.DB_PASSWORD }}",
    "PRIVATE_KEY=/run/secrets/key1.pem",
    "commit 3f786850e387550fdab836ed7e6dc881de23001b id=550e8400-e29b-41d4-a716-446655440000",
    '"integrity": "sha512-K8s1Xq0aB2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8=="',
    '<div class="sk-folding-cube-spinner">',
    'if (text.startsWith("-----BEGIN PRIVATE ' + 'KEY-----"))\n  return parse\n',
  ])("%j stays", async (text) => {
    expect(await setUp().shown(text)).toBe(text);
  });

  test("a key is hidden line by line, behind any gutter and without either mark", async () => {
    const { shown } = setUp();
    const lines = privateKey(KEY).trimEnd().split("\n");
    const hidden = privateKey(["%", "%", "%"]).trimEnd().split("\n");
    for (const gutter of ["", "12:", "+", "    ", "keys/a.txt-3-"]) {
      for (const [from, to] of [
        [0, 5],
        [0, 3],
        [1, 5],
      ]) {
        const text = (all) =>
          all
            .slice(from, to)
            .map((line) => gutter + line)
            .join("\n");
        expect(await setUp().shown(text(lines))).toBe(text(hidden));
      }
    }
    expect(await shown(privateKey(KEY).replaceAll("\n", "\r\n"))).not.toContain(KEY[1]);
  });

  test("a literal that is committed stays, unless it looks generated or a secret file is all that holds it", async () => {
    const fixture = `password = "hunter2hunter2"\ntoken = "${VALUE}"`;
    const { project, shown } = setUp({ "login.test.ts": fixture, ".env": "A_SECRET=tulip-harbour\n" });
    Bun.spawnSync(["git", "init", "-q"], { cwd: project });
    commit(project, { PATH: process.env.PATH, HOME: root }, ".");
    expect(await shown(`${fixture} tulip-harbour`)).toBe('password = "hunter2hunter2"\ntoken = "%" %');
  });

  test("staging a file does not make its password public", async () => {
    const { project, shown, put } = setUp({ "a.txt": "" });
    Bun.spawnSync(["git", "init", "-q"], { cwd: project });
    commit(project, { PATH: process.env.PATH, HOME: root }, ".");
    put("local.json", '{"password": "tulip-harbour"}');
    Bun.spawnSync(["git", "add", "."], { cwd: project });
    expect(await shown('+{"password": "tulip-harbour"}')).toBe('+{"password": "%"}');
  });
});

describe("wherever it turns up", () => {
  test.each([
    [".env", 'export APP_KEY="%" # the key'],
    [".env", "\uFEFFAPP_SECRET=%\r\n"],
    ["a/b/.env.local", "REDIS_URL=redis://:%@cache"],
    [".env", "HOOK_URL=https://chat.test/hooks/%"],
    [".env", "HASH_SALT=%"],
    [".npmrc", "//registry.test/:_authToken=%"],
    [".netrc", "machine a login b password %"],
    [".pgpass", "db:5432:app:me:%"],
    ["secrets.yml", "stripe_key: %"],
    ["credentials.json", '{\n  "auth": "%"\n}'],
    ["master.key", "%\n"],
    [".env", "source ./shared.sh\nMAILER=%"],
    [".env", "CHAIN_NODE=https://node.test/v2/%"],
  ])("the value in %s: %j", async (name, text) => {
    expect(await setUp({ [name]: text.replace("%", VALUE) }).shown(`a${VALUE}b`)).toBe("a%b");
  });

  test("a variable's, a new file's, and one that is only given away later in the text", async () => {
    const { shown, put } = setUp({}, { GH_TOKEN: VALUE, GIT_COMMIT: madeUp("commit") });
    expect(await shown(`${VALUE} ${madeUp("commit")}`)).toBe(`% ${madeUp("commit")}`);
    put(".env", `A_TOKEN=${madeUp("new")}`);
    expect(await shown(`${madeUp("new")} ${madeUp("late")} TOKEN=${madeUp("late")}`)).toBe("% % TOKEN=%");
  });

  test.each([
    ["DATABASE_URL='postgres://app:%@db/app'", "k4$tw9Zr2xQ"],
    ["DB=app:%@tcp(db:3306)/app", "Meadow4Kettle81"],
    ["BOT=%", `7123456789:AA${madeUp("bot", 33)}`],
    ['MNEMONIC="%"', "amber quilt river stone maple cloud eagle piano lemon forest candle window"],
    ["DB_PW=%", "Winter.Fog2031"],
  ])("the password in an env file's %j", async (line, value) => {
    const { shown } = setUp({ ".env": line.replace("%", () => value) });
    expect(await shown(`rejected ${value} (401)`)).toBe("rejected % (401)");
  });

  test("a value from a file in UTF-16, and one that a search has coloured in part", async () => {
    const { shown } = setUp({ ".env": Buffer.from(`\uFEFFA_TOKEN=${VALUE}\r\n`, "utf16le") });
    expect(await shown(`${VALUE} ${VALUE.slice(0, 9)}\x1b[31m${VALUE.slice(9)}\x1b[m`)).toBe("% %\x1b[m");
  });

  test("an env file's password that reads like code, and not its ids", async () => {
    const { shown } = setUp({ ".env": `DB_PASSWORD=Summer.Rain2024\nTENANT_ID=${VALUE}` });
    expect(await shown(`Summer.Rain2024 ${VALUE}`)).toBe(`% ${VALUE}`);
  });

  test("a word, an ordinary setting and a command are not", async () => {
    const env =
      'DB_PASSWORD=sunflower\nSESSION_DRIVER=database-file\nAUTH_URL=http://localhost:3000\nA_TOKEN="rm -rf src"';
    const text = "sunflower database-file http://localhost:3000 rm -rf src";
    expect(await setUp({ ".env": env }).shown(text)).toBe(text);
  });

  test("the index finds the longest of what a plain search finds at each place", async () => {
    const word = (minLength, maxLength) =>
      fc.string({ unit: fc.constantFrom(..."aé"), minLength, maxLength });
    const check = fc.property(fc.uniqueArray(word(8, 11)), word(40, 200), (values, text) => {
      const index = new ValueIndex();
      for (const value of values) index.add(value);
      const expected = [...text].flatMap((_, at) =>
        values
          .filter((value) => text.startsWith(value, at))
          .sort((a, b) => b.length - a.length)
          .slice(0, 1)
          .map((value) => `${at} ${value}`),
      );
      expect(
        [...index.find(text)]
          .flat()
          .map(({ at, value }) => `${at} ${value}`)
          .sort(),
      ).toEqual(expected.sort());
    });
    await fc.assert(check, { seed: 1 });
  });
});

test("filling in gives the text back, and no secret is missed where a long text is cut", async () => {
  const { hide, vault } = setUp({}, { A_TOKEN: "abcd1234abcd1234" });
  const secrets = [
    `TOKEN=${VALUE}\n`,
    `\n${privateKey(KEY)}`,
    "abcd1234abcd1234abcd1234 ",
    `\nTOKEN\x1b[m=\x1b[1m${VALUE}\x1b[m\n`,
  ];
  const piece = fc.constantFrom(...secrets, "\n", " ", "$$", "é😀 ");
  const check = fc.asyncProperty(fc.nat(200), fc.array(piece), async (early, pieces) => {
    const text = " ".repeat(256 * 1024 - early) + pieces.join("");
    const hidden = await hide(text);
    expect([VALUE, KEY[0], KEY[1], "abcd1234"].filter((secret) => hidden.includes(secret))).toEqual([]);
    expect(hidden.replace(PLACEHOLDER, (each) => vault.valueBehind(each)) === text).toBe(true);
  });
  await fc.assert(check, { seed: 1 });
});

test("dense text does not hold the thread", async () => {
  const { hide } = setUp();
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  await hide("pw:".repeat(80_000));
  clearInterval(timer);
  expect(turns).toBeGreaterThan(5);
});

test("a long table keeps all of its rows hidden", async () => {
  const rows = Array.from({ length: 5000 }, (_, row) => `me,Meadow${row}Kettle\n`);
  expect(await setUp().shown(`user,password\n${rows.join("")}`)).not.toContain("Meadow");
});

test("past its deadline, hiding fails", async () => {
  const { hider, project } = setUp();
  await expect(hider.hide("text", { project, deadline: 0 })).rejects.toThrow("too long");
});

test.each([
  ["./.env:1:PIN=1\n./.env-2-X=2\nsrc/a-1-b.ts:1:PIN=1", "src/a-1-b.ts:1:PIN=1"],
  ["\x1b[35m.env\x1b[m:PIN=1\nHEAD~1:old/.env:GONE=1\nHEAD:src/a-1-b.ts:x", "HEAD:src/a-1-b.ts:x"],
  ["1:PIN=1\ncredentials: true\n}", "credentials: true\n}"],
  [
    "# api/\n## .env.local#1A2B\n*1:A=1\n\n# src/\n## a-1-b.ts#1A2B\n*1:PIN=1",
    "# src/\n## a-1-b.ts#1A2B\n*1:PIN=1",
  ],
  ["# a comment of the file\n# docs/\nPIN=1", "# docs/"],
  ["7:api/.env.local:1:A=1\n8:src/a-1-b.ts:1:A=1", "8:src/a-1-b.ts:1:A=1"],
  [`./.omp/agent/omp-verdict/copies/${"a".repeat(64)}.0123abcd:A=1\nsrc/a-1-b.ts:A=1`, "src/a-1-b.ts:A=1"],
  [".env\n  api/.env.local:1-2  0.90  A=1", ".env"],
])("of a search's %j there remains %j", async (output, rest) => {
  const { project } = setUp({
    ".env": "# a comment of the file\nPIN=1\nX=2\n",
    "api/.env.local": "A=1",
    "src/a-1-b.ts": "",
  });
  expect(await withoutSecretLines(output, { roots: [project], bases: [project], printsParts: false })).toBe(
    rest,
  );
});
