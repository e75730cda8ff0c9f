// Which names of variables, settings, columns and commands suggest a secret.

const SECRET_WORD = /secret|token|passw|passphrase|credential|\bcreds\b|(api|access|private).?key/i;
/** A variable's name is short and terse, so more of them count. An address may hold a password. */
const PRIVATE_VARIABLE = /KEY|TOKEN|SECRET|PASS|PWD|CRED|AUTH|COOKIE|SESSION|PRIVATE|CONN|DSN|UR[LI]|_PAT$/i;
const PUBLIC_VARIABLE =
  /^(PATH|HOME|USER|LOGNAME|SHELL|TERM\w*|LANG|LC_\w+|TZ|EDITOR|PAGER|HOSTNAME|OSTYPE|TMPDIR|TMUX\w*|CI|COLUMNS|LINES|(OLD)?PWD|VIRTUAL_ENV|NODE_ENV|GO(PATH|ROOT|BIN)|\w+_(HOME|VERSION))$/;

export function soundsSecret(text: string): boolean {
  return SECRET_WORD.test(text);
}

export function isPrivateVariable(name: string): boolean {
  return PRIVATE_VARIABLE.test(name);
}

/** Whether it is known to say nothing private. Most variables are neither this nor private. */
export function isPublicVariable(name: string): boolean {
  return PUBLIC_VARIABLE.test(name);
}
