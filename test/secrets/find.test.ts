import { describe, expect, test } from "bun:test";
import { findSecrets } from "../../shared/secrets/find.ts";
import { secretsOfFileInSteps } from "../../shared/secrets/held.ts";
import { Vault } from "../../src/secrets/vault.ts";
import { madeUp } from "../support/secrets.ts";

const PASSWORD = "Meadow4Kettle81";
const TOKEN = madeUp("token", 44);
const SYMBOLS = "k4#Tw!9q&Zr2x";

function shown(text) {
  return new Vault(() => "§1").replace(text, findSecrets(text)).replaceAll("§1", "§");
}

// Each row: the text, with § for the secret; the secret, if it is not PASSWORD.
const HIDDEN = {
  "passwords with symbols, and short names": [
    ['"password": "§"', "k4$tw9Zr2xQ"],
    ['"password": "§"', "&k4Tw9Zr2xQ"],
    ["  password: §", "Winter.Fog2031"],
    ["password = §\r\n", SYMBOLS],
    ["DB_PASSWORD=§\n", "k4(Tw]9;q<Zr2|x"],
    ["user=me password=§ port=1", SYMBOLS],
    ["user=me&password=§&next=1"],
    ["secret: '§'", "c2hvcnQga2V5IQ9="],
    ["redis://me:§@cache", "k4$tw9Zr2xQ"],
    ["amqp://me:§@queue:5672/", "k4Tw/9Zr2xQ"],
    ["  pass: §"],
    ['{ user: "me", pwd: "§" }'],
    ["db_pass: §", "tulip-harbour7"],
    ["MAIL_PASSWORD = '§'", "abqx mrtw zzpk lvnd"],
    ['"token": "§…', TOKEN],
    ["store_file_password: §"],
    ["CHAT_PAGE_TOKEN=§", `1:${TOKEN.repeat(8)}`],
    ["secret_key = §", `/a1/${TOKEN}`],
  ],
  "colour codes": [
    ['\x1b[34;1m"password"\x1b[0m: \x1b[32m"§"\x1b[0m'],
    ["DB_\x1b[01;31m\x1b[KPASS\x1b[m\x1b[KWORD=§\x1b[m"],
    ["DB_PASSWORD=§", "Meadow\x1b[31m4Kettle\x1b[m81"],
  ],
  "name and value apart": [
    ['"admin_password": {\n  "sensitive": true,\n  "value": "§"\n}'],
    ['4:variable "admin_password" {\n5:  type = string\n6:  default = "§"\n7:}'],
    ['"Name": "/app/password",\n"Type": "SecureString",\n"Value": "§"'],
    ["ParameterKey=AdminPassword,ParameterValue=§ ParameterKey=Size,ParameterValue=Large2Disk40"],
    ['{ "value": "§", "key": "client_secret" }'],
    ['{ "keyName": "key2", "value": "§" }', TOKEN],
    ["password: |\n  §\nport: 1"],
    ["<key>Password</key>\n<string>§</string>"],
    ["<name>db.password</name>\n<value>§</value>"],
    ["<password><![CDATA[§]]></password>", SYMBOLS],
    ["The password for the first user is:\n\n§\n"],
  ],
  "literals in code": [
    ['password: str | None = "§"'],
    ['static TOKEN: &str = "§";'],
    ['const password = process.env.PASS ?? "§";'],
    ['password = os.environ.get("P", "§")'],
    ["secret = b'§'"],
    ['#define AP_PASSWORD "§"'],
    ['client.setPassword("§");'],
    ["DB_PASSWORD ?= §"],
    ['run "${DB_PASSWORD:-§}"'],
    ["password: ${DB:§}"],
    ['"X-Api-Key": ["§"]', TOKEN],
    ['smtp.login("me", "§")'],
  ],
  tables: [
    ["password    §\nuser        Walnut3Bridge55"],
    ["│ DB_PASSWORD │ § │"],
    ["Unseal Key 2: §", TOKEN],
    ["Private Key: §", TOKEN],
    ["stripe_key: §", TOKEN],
    ['user,password,note\r\nWalnut3Bridge55,§,"a, b"\r\nyou,"§",\r\n'],
    [" id | api_key\n----+--------\n  1 | §\n  2 | §\n(2 rows)", TOKEN],
    ["USER   PASSWORD   AGE\nme     §   1d"],
  ],
  "SQL, addresses and clients": [
    ["ALTER ROLE me PASSWORD '§';"],
    ["create user me identified by '§';", SYMBOLS],
    ["me:§@tcp(db:3306)/app"],
    ["jdbc:oracle:thin:me/§@db"],
    ["Uid=me;Pwd={§};", SYMBOLS],
    ["me 7 redis-cli -a § ping"],
    ["me 7 mongodump -u me -p §"],
    ['["mysql", "-p§"]'],
    ["sqlcmd -U sa -P '§'", SYMBOLS],
    ["Cookie: a=1; sessionid=§", TOKEN],
  ],
  "keys and webhooks": [
    [
      'apiVersion: v1\ndata:\n  empty: ""\n  url: §\n  other: §\nkind: Secret\nmetadata:\n  name: database',
      TOKEN,
    ],
    ['{\n  "data": {\n    "a": "§",\n    "b": "§"\n  },\n  "kind": "Secret"\n}', TOKEN],
    ["Public-Lines: 1\nAAAAC3NzaC1lZDI1\nPrivate-Lines: 2\n§\n§\nPrivate-MAC: 00", TOKEN],
    ['{"kty":"RSA","e":"AQAB","d":"§","qi":"§"}', TOKEN],
    ["https://api.telegram.org/bot71§/getMe", `23456789:AA${TOKEN}`],
    ["https://§", `discord.com/api/webhooks/${"12".repeat(9)}/${TOKEN}`],
  ],
  "names that are only sometimes a secret's": [
    ['"client_token": "§"', TOKEN],
    ["routing_key: §", TOKEN],
    ["next_auth_token: §", TOKEN],
    ["s3_key: §", TOKEN],
    ["host_key: §", TOKEN],
    ["service_role key: §", TOKEN],
    ["masterauth §", TOKEN],
    ["bindpw §"],
    ['"Jwt": {\n  "Issuer": "me",\n  "Key": "§"\n}', TOKEN],
    ['var jwtKey = []byte("§")', TOKEN],
  ],
  messages: [
    ["Your new API key is: §", TOKEN],
    ["Invalid API key provided: §", TOKEN],
    ["# old password: §", "d0nkeyTrail"],
    ["INFO using password: §", "greenheron4"],
    ["password=§ user=me", "amber-quilt"],
    ["password=§, user=me", "greenheron4"],
    ["X-Auth-Token: § (expires soon)", "fe98dc76ba54"],
  ],
  "HTTP in other spellings": [
    ["Authorization: Bearer  §", TOKEN],
    ["https://files.test/a?SIG=§", TOKEN],
    ["COOKIE: a=§", TOKEN],
    ["Set-Cookie: auth=§", "fe98dc76ba54"],
  ],
  lists: [
    ['"api_keys": ["§", "short", "§"]', TOKEN],
    ["tokens = [\n  '§',\n  '§',\n]", TOKEN],
    ["api_keys:\n  - §\n  - §\nport: 1", TOKEN],
    ["api_keys:\n- §\n- §", TOKEN],
  ],
  "Kubernetes Secrets": [
    ["kind: Secret\ndata:\n  # the database\n  a: '§'\n\n  b: §\ntype: Opaque", TOKEN],
    [" kind: Secret\n data:\n-  a: §\n+  b: §", TOKEN],
    ['kind: Secret\nstringData:\n  host: db.internal\n  a: §\n  b: "§"\nstatus: Walnut3Bridge55'],
    ['{"kind":"Secret","stringData":{"a":"§","b":"§"},"note":"Walnut3Bridge55"}'],
  ],
  "all of a value": [
    ["password: §", "Meadow4 Kettle81"],
    ["DB_PASSWORD=§", "Meadow4\\Kettle81"],
    ["DB_PASSWORD=§", "Meadow4'Kettle81"],
    ["password = '§'", "Meadow4''Kettle81"],
    ["GPG_PASSPHRASE=§\nPORT=1", "amber quilt river stone"],
    ["PGPASSWORD=§ psql orders"],
    ['password = """§"""'],
    ['password = f"§"'],
    ["PASSWORD=$'§'"],
    ["\x1b[1mpassword\x1b(B\x1b[m: §"],
  ],
  "a change in a plan": [['~ password = "§" -> "§"']],
};

describe.each(Object.entries(HIDDEN))("%s", (_, rows) => {
  test.each(rows.map(([text, value = PASSWORD]) => [text, value]))("%j is hidden", (text, value) => {
    expect(shown(text.replaceAll("§", () => value))).toBe(text);
  });
});

describe("in a setting, behind any prefix, a password that reads like code is hidden", () => {
  const prefixes = ["", "    14\t", "a.yml:3:", "conf/a.yml-3-", "+", "-", "    14\t-"];
  const values = [
    "Gr8Password",
    "Kettle2031Secret",
    "QuietRiver",
    "AMBER_QUILT31",
    "!meadow2031",
    "Meadow2031++",
    "ada.stone84",
    "Green.Heron4",
    "Mend-your-0ar81",
    "greenheron4",
    "amber-quilt",
  ];
  test.each([
    "DB_PASSWORD=§",
    'DB_PASSWORD="§"',
    "DB_PASSWORD: §",
    "DB_PASSWORD: '§'",
    '  "POSTGRES_PASSWORD=§",',
    'docker run -e "DB_PASSWORD=§" app',
    "  'PASSWORD': '§',",
    '  "password": "§",',
    "  dbPassword: §",
    "db.password=§",
    "postgres://app:§@db/app",
    "Server=db;Password=§;",
    "Pwd=§;Server=db",
    "  - name: DB_PASSWORD\n    value: §",
    "- name: DB_PASSWORD\n  value: §",
  ])("%j", (setting) => {
    for (const prefix of prefixes) {
      const text = setting.replace(/^/gm, prefix);
      for (const value of values) expect(shown(text.replace("§", value))).toBe(text);
    }
  });

  test.each(values)("%j is learnt from an env file", (value) => {
    expect([...secretsOfFileInSteps(`DB_PASSWORD=${value}\n`)].flat().map((held) => held.value)).toContain(
      value,
    );
  });

  test("single quotes keep a dollar sign", () => {
    expect(shown("DB_PASSWORD='$pringtide1'")).toBe("DB_PASSWORD='§'");
  });
});

test.each([
  'PASSWORD = os.environ["X"]',
  'config.update(PASSWORD=os.environ["X"], API_TOKEN=api_token)',
  "DB_PASSWORD=$DATABASE_PASSWORD",
  "  DB_PASSWORD: process.env.DB_PASSWORD",
  "  DB_PASSWORD: SecretStr",
  "  password: HashedPassword",
  "  password: userInput\n}",
  "  passphrase: The words to unlock the key",
  'password = f"{prefix}-2031"',
  "'password' => 'required|min:8|confirmed',",
  '"confirmPassword": "Confirm password",',
  "SET_TOKEN: 'auth/SET_TOKEN',",
  'kind = isOwn ? "own-secret" : "left-alone";',
  "Error: API_TOKEN: environment variable not set",
  "EXPIRED_TOKEN: 'Token has expired',",
  "  DB_PASSWORD: *defaults",
  "  apiKey: ApiKeyConfig",
  "existingSecret: orders-database",
  "user.signingkey=7CC1E94B20F6A3D8",
  `"ClientToken": "${TOKEN}"`,
  "token = tokens[i+1]",
  "  password: hashedPassword2,",
  "  password = form.password1",
  "  password = decodeB64(rawPw2)",
  "  secret = cfg.Secrets[0]",
  "password = $dbPassword2",
  'url = "password=" + pw1 + "&x"',
  '"jsonwebtoken": "9.0.2-beta.1"',
  "docker build --secret id=npmrc,src=.npmrc .",
  "PublicKeyToken=b03f5f7f11d50a3a",
  '["password", "password2", "sha256Digest"]',
  'password: "^(?=.*[A-Z])[a-z0-9]{8,}$"',
  "Hash the password Argon2id first",
  "type Login = Password | Base64Token;",
  "--- PASS: TestParse2Digits10 (0.01s)",
  "renderPass = shadowMap2;",
  "PWD=/workspace2",
  '"primaryKey": "550e8400-e29b-41d4-a716-446655440000"',
  "arn:aws:secretsmanager:eu-west-1:123456789012:secret:Db-a1b2c3",
  "- name: DB_PASSWORD\n  valueFrom: {}\n- name: HOST\n  value: Walnut3Bridge55",
  '[{"name": "password"}, {"name": "host", "value": "Walnut3Bridge55"}]',
  "password:\n  secretName: Walnut3Bridge55",
  `apiVersion: v1\nkind: ConfigMap\ndata:\n  a: ${TOKEN}\n---\napiVersion: v1\nkind: Secret`,
  `{"kty":"RSA","n":"${TOKEN}"}`,
  "docker://node:20-bookworm@sha256:0",
  "http://localhost:5173/src/App2/@vite.js/a",
  "mysql -u root -p database2031",
  "vault\t2031-05\tKeeps a password\nwalnut\t2031-06\tWalnut3Bridge55",
  "the key is identified by NL80211_INDEX",
  `restored from key: ${TOKEN}`,
  `"S3Key": "${TOKEN}"`,
  "docker run -u 1000:10001000 image",
])("%j stays", (text) => {
  expect(shown(text)).toBe(text);
});

test.each([
  ["", "password="],
  ["", 'name:"password",'],
  ["", "password,"],
  ["", 'tokens=["a",'],
  ["kind: Secret\n", "  data: a\n"],
  ["", "password for "],
  ["", "alchemy.com/v2/"],
  ["", "mysql "],
  ["", "\x1b[m"],
  ["password=", "aKey"],
  ['password="', "AKey"],
  ["a,password\n", "a,password\n"],
  ["kind: Secret\ndata:\n", "a: b\n"],
  ["", "Private-Lines: 1\n"],
])("a secret is found after %j and 1 MB of %j", (start, unit) => {
  const text = `${start}${unit.repeat(2 ** 20 / unit.length)}1"\n\nDB_PASSWORD=${PASSWORD}`;
  expect(findSecrets(text).map(({ value }) => value)).toContain(PASSWORD);
});
