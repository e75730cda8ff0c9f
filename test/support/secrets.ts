/** A made-up value that looks generated, the same for the same name. */
export function madeUp(name, length = 24) {
  const digits = Bun.SHA512.hash(name, "hex").repeat(2);
  const letters = [...digits].map((digit, index) => {
    const value = Number.parseInt(digit, 16);
    return [String(value % 10), "abcdefghjkmnpqrs"[value], "ABCDEFGHJKMNPQRS"[value]][index % 3];
  });
  return letters.slice(0, length).join("");
}

export function privateKey(lines) {
  const mark = (word) => `-----${word} PRIVATE KEY-----`;
  return [mark("BEGIN"), ...lines, mark("END"), ""].join("\n");
}

export const PLACEHOLDER = /\$\$HIDDEN_[A-Z0-9]{12}(?::\w)?\$\$/g;

export function commit(cwd, env, ...paths) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of [
    ["add", "--force", ...paths],
    [...identity, "commit", "-qm", "Start"],
  ])
    Bun.spawnSync(["git", ...args], { cwd, env });
}
