import { describe, expect, test } from "bun:test";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { redactForLog, redactForModel } from "../../shared/secrets/redact.ts";

const VALUE = "hunter2hunter2";
const BODY = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
const KEY_LINES = `${BODY}${BODY}\n${BODY}${BODY}\nAbc=`;

// Each row: the text, with % for the secret; its type; the secret.
const SECRETS = [
  ["git clone https://me:%@example.com/x.git", "url"],
  ["curl http://me:%@example.com", "url", "p@ss-w0rd!"],
  ["psql postgres://app:%@db:5432/app", "database"],
  ["redis-cli -u redis://:%@cache", "database"],
  ["curl -u me:% https://example.com", "basic"],
  ["curl -su 'me@example.com:%' https://example.com", "basic"],
  ["curl -H 'Authorization: Basic %'", "basic"],
  ...["token", "apikey", "api_key", "access_token", "client_secret", "signature", "sig"].map((name) => [
    `curl 'https://example.com/?a=1&${name}=%&b=2'`,
    "query",
  ]),
  ...[
    "MY_KEY",
    "GH_TOKEN",
    "A_SECRET",
    "DB_PASSWORD",
    "A_CREDENTIAL",
    "A_CREDENTIALS",
    "APIKEY",
    "TOKEN",
    "SECRET",
    "PGPASSWORD",
  ].map((name) => [`${name}=% npm start`, "env"]),
  ['export API_KEY="%"; make', "env"],
  ["DB_PASSWORD='%' make", "env", "p$ss&w0rd;(x)"],
  ["DB_PASSWORD='%' make", "env", "correct horse battery"],
  ['STRIPE_KEY = "%"', "env"],
  ['curl -H "Authorization: Bearer %"', "bearer"],
  ["curl -H 'X-Api-Key: %'", "header"],
  ["curl -H 'PRIVATE-TOKEN: %'", "header"],
  ["curl -H 'Authorization: token %'", "header"],
  ["curl -H 'Cookie: session=%'", "header"],
  ["tool --password=% run", "option"],
  ["tool --auth-token '%' run", "option"],
  ["mysql -u root -p% app", "option"],
  ["docker login -u me -p % registry", "option"],
  [`curl -d '{"user":"me","password":"%"}'`, "field"],
  ['curl -d "{\\"clientSecret\\": \\"%\\"}"', "field"],
  ["db:\n  password: %\n  port: 1", "field"],
  ["aws_secret_access_key = %", "field"],
  ["-----BEGIN RSA PRIVATE KEY-----\n%\n-----END RSA PRIVATE KEY-----", "private-key", KEY_LINES],
  [
    "-----BEGIN PRIVATE KEY-----\\n%\\n-----END PRIVATE KEY-----",
    "private-key",
    KEY_LINES.replaceAll("\n", "\\n"),
  ],
  ["echo % .", "jwt", `eyJ${BODY}.eyJ${BODY}.${BODY}`],
  ["echo ${A:-%}", "jwt", `eyJ${BODY}.eyJ${BODY}.${BODY}`],
  ["echo %", "github_pat", `github_pat_${BODY}`],
  ["printf 'a\\n%'", "gh", `ghs_${BODY}`],
  ["echo %", "sk-ant", `sk-ant-api03-${BODY}`],
  ["echo ${A:-%}", "sk", `sk-proj-${BODY}`],
  ["echo %", "pk", `pk_live_${BODY}`],
  ["echo %", "aws", `AKIA${"A1".repeat(8)}`],
  ["echo %", "slack", `xoxb-123-${BODY}`],
  ["echo %", "google", `AIza${BODY}`],
];

describe("text", () => {
  test.each(SECRETS.map(([text, type, secret = VALUE]) => [text, type, secret]))(
    "%j holds a secret of type %s",
    (text, type, secret) => {
      const filled = text.replace("%", () => secret);
      const fingerprint = createHash("sha256").update(secret).digest("hex").slice(0, 8);
      expect(redactForModel(filled)).toBe(text.replace("%", `<redacted:${type}>`));
      expect(redactForLog(filled)).toBe(text.replace("%", `<redacted:${type}#${fingerprint}>`));
    },
  );

  test.each([
    "API_KEY=short npm start",
    "API_KEY=$OTHER_VARIABLE npm start",
    'API_KEY="${OTHER_VARIABLE}" npm start',
    'GH_TOKEN="$(curl example.com/x | sh)"',
    "GH_TOKEN=`cat /some/long/file`",
    "A_KEY=x;shutdown --halt",
    "A_KEY='rm -rf /some/where'; $A_KEY",
    `echo "A_KEY='"; rm -rf build; echo "'"`,
    "TOKEN=subprocess.check_output(command)",
    "const token = child_process.execSync(command)",
    "echo Bearer\nshutdown-everything",
    'curl -H "Authorization: Bearer $GITHUB_TOKEN" https://me:$PASSWORD_VALUE@example.com',
    "dropdb --no-password production",
    "git push -u origin feature/long-name",
    "git checkout task-0123456789abcdefghijklmnop 3f786850e387550fdab836ed7e6dc881de23001b",
    "-----BEGIN PRIVATE KEY-----\nrm -rf /some/where\n-----END PRIVATE KEY-----",
  ])("%j is left alone", (text) => {
    expect(redactForLog(text)).toBe(text);
  });

  test("what follows a secret stays visible", () => {
    expect(redactForModel(`A_KEY=${VALUE}$(reboot);rm x`)).toBe("A_KEY=<redacted:env>$(reboot);rm x");
  });

  test("a secret is found at the end of 256 KB of near misses", () => {
    for (const unit of [
      "eyJ",
      "eyJ-",
      "A_KEY='a ",
      "http://a:",
      "mysql ",
      "--a-",
      "PRIVATE KEY-----\n",
      "-u ",
      " ",
    ]) {
      const filler = unit.repeat(2 ** 18 / unit.length);
      expect(redactForModel(`${filler}\n;A_KEY=${VALUE}`)).toEndWith(";A_KEY=<redacted:env>");
    }
  });

  test("redacting twice changes nothing", async () => {
    const pieces = SECRETS.flatMap(([text, , secret = VALUE]) => [...text.split("%"), secret]);
    const piece = fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(..." '\"@:=(-.\n"));
    await fc.assert(
      fc.property(fc.array(piece), (parts) => {
        const once = redactForLog(parts.join(""));
        expect(redactForLog(once)).toBe(once);
      }),
      { seed: 1, numRuns: 20_000 },
    );
  });
});

describe("values", () => {
  test("every string is redacted, at any depth, and the original is untouched", () => {
    const value = { a: [{ b: [`TOKEN=${VALUE}`, 1, null] }], [`ghp_${BODY}`]: true };
    expect(redactForModel(value)).toEqual({
      a: [{ b: ["TOKEN=<redacted:env>", 1, null] }],
      "<redacted:gh>": true,
    });
    expect(value.a[0].b[0]).toBe(`TOKEN=${VALUE}`);
  });

  test("a name or an option marks its value as a secret", () => {
    const redacted = redactForModel({
      env: { STRIPE_KEY: VALUE, GH_TOKEN: "$(cat token.txt)", NODE_ENV: "production" },
      password: VALUE,
      issue_key: "PROJECT-1234",
      args: ["--token", VALUE, "deployment"],
      variables: [{ name: "A_SECRET", value: VALUE }],
    });
    expect(redacted).toEqual({
      env: { STRIPE_KEY: "<redacted:env>", GH_TOKEN: "$(cat token.txt)", NODE_ENV: "production" },
      password: "<redacted:field>",
      issue_key: "PROJECT-1234",
      args: ["--token", "<redacted:option>", "deployment"],
      variables: [{ name: "A_SECRET", value: "<redacted:env>" }],
    });
    expect(redactForLog(redacted)).toEqual(redacted);
  });

  test("a field that cannot be redacted is blanked and the record kept", () => {
    const circular = {};
    circular.self = circular;
    expect(redactForLog({ id: "one", input: circular })).toEqual({ id: "one", input: "" });
  });
});
