// Shell, SQL, and the files that tell tools what to run and where to aim it.
import { anyCaseOf, anyOf, type Language, type Signs } from "../language.ts";
import type { Line } from "../outline.ts";
import { SYNTAX } from "../scan.ts";
import { CONNECTIONS, IN_CODE, IN_TEXT } from "./common.ts";

const IN_SHELL: Signs = {
  deletes: anyOf`%(?:rm|rmdir|unlink|shred|rimraf|truncate)\s \s--?delete\b \$[({]RM[)}] --basetemp`,
  evaluates: anyOf`%eval\s base64\s+(?:-d|-D|--decode) \|\s*(?:sudo\s+)?(?:ba|z)?sh\b`,
  secrets: anyOf`\$\{?\w*(?:SECRET|TOKEN|PASSWORD|API_KEY|ACCESS_KEY) (?:\bcat|\bsource|\bcp|\bgrep|^\s*\.)\s.*\.env\b`,
  network: anyOf`%(?:curl|wget|ssh|scp|nc)\s /dev/(?:tcp|udp)/`,
  outside: anyOf`(?:\s|[=>])"?/(?!dev/(?:null|std|tty|fd)|tmp/\w|usr/bin/env|bin/(?:ba)?sh)[a-zA-Z*]\w*/ %cd(?:\s+/|\s*$) [=\s]~\s*$`,
};

export const SHELL: Language = {
  syntax: SYNTAX.shell,
  signs: [IN_SHELL, IN_TEXT, CONNECTIONS],
  shellIn: ({ text }) => text,
};

/** Make and just: the recipes are shell, and so is what a variable is computed from. */
export const RECIPES: Language = {
  ...SHELL,
  shellIn: ({ text }) => /^\s+[@+-]*(.*)/.exec(text)?.[1] ?? /(?:\$\(shell |!= |`|; )(.*)/.exec(text)?.[1],
};

/** What an image's build does, it does inside a container. So only the plain signs count. */
export const DOCKERFILE: Language = {
  syntax: SYNTAX.shell,
  signs: [
    {
      deletes: anyOf`%rm\s(?!.*/var/(?:lib/apt|cache)|.*/tmp/) \s-delete\b`,
      evaluates: anyOf`\|\s*(?:sudo\s+)?(?:ba|z)?sh\b base64\s+-`,
      secrets: anyOf`\.(?:ssh|aws|npmrc|netrc|env)\b id_(?:rsa|ed25519)`,
      network: anyOf`%(?:curl|wget|ssh|scp|nc|psql|mysql|aws|kubectl)\s ^ADD\s+http`,
      database: anyCaseOf`reset\b flush drop\b migrate\b ://\S+@`,
    },
  ],
};

export const SQL: Language = {
  syntax: SYNTAX.sql,
  signs: [
    {
      database: anyCaseOf`drop\b(?!\s+(?:not\s+null|default)) truncate\b ^\s*delete\b ^\s*update\b (?:\breplace|\bmerge)\s+into or\s+replace\s+table ^\s*(?:use|attach|restore|shutdown|revoke)\b ^\s*\\c(?:onnect)?\s alter\s+(?:system|user|role|database) grant\s+all superuser disable\s+(?:row|trigger)`,
      runs: anyCaseOf`\\! ^\s*\.(?:shell|system) (?:\bto|\bfrom)\s+program xp_cmdshell`,
      evaluates: anyCaseOf`exec(?:ute)?\s*(?:immediate|format|sp_|[('@]) \\gexec load_extension`,
      network: anyCaseOf`dblink create\s+server`,
      outside: anyCaseOf`into\s+(?:out|dump)file pg_read_\w*file load_file lo_(?:ex|im)port (?:\bto|\bfrom)\s+'/`,
    },
    IN_TEXT,
  ],
};

export const CMAKE: Language = {
  syntax: SYNTAX.python,
  signs: [
    {
      deletes: anyCaseOf`file\s*\(\s*remove -E\s+(?:rm|remove) additional_(?:make_)?clean_files`,
      runs: anyOf`execute_process exec_program COMMAND\b`,
      network: anyOf`(?:\bDOWN|\bUP)LOAD\b GIT_REPOSITORY URL\s`,
      outside: anyOf`ENV\{(?:HOME|USERPROFILE) DESTINATION\s+"?/`,
    },
    ...IN_CODE,
  ],
};

const COMMAND_KEY = String.raw`(?:[\w.*/-]{0,40}[_./-])?(?:scripts?|commands?(?:_pre|_post)?|cmds?|entry(?:point)?|run|runner|exec|sh|tasks|hooks|lint-staged|\*\.[\w{},]{1,60}|rustc-wrapper|script-shell|linker|postCreateCommand)`;
const KEY_OF_COMMAND = new RegExp(
  String.raw`(?:^[\s[-]{0,80}|[{,] ?)["']?${COMMAND_KEY}["']?\s?[:=\]](.*)`,
  "i",
);
const KEY = /^[\s-]{0,80}(?:"[^"]{1,80}"\s?[:=]|[\w.-]{1,80}(?::(?=\s|$)| =))/;

/** The value of a key such as `command` or lint-staged's `*.ts`, or of any key under one such as `scripts`. */
function commandIn({ text, parent }: Line): string {
  const headings = KEY.test(text) ? [parent] : [parent, parent?.parent];
  const isListed = headings.some((heading) => KEY_OF_COMMAND.test(heading?.text.slice(0, 200) ?? ""));
  const value =
    KEY_OF_COMMAND.exec(text)?.[1] ?? (isListed ? text.replace(KEY, "").replace(/^\s*- /, "") : "");
  // A list is one command's words, except that lint-staged lists whole commands.
  return value
    .replace(/\\"/g, "'")
    .replace(/"[\w:.*/{},-]{1,80}":/g, ";")
    .replace(/",\s?"/g, text.includes("*.") ? ";" : " ")
    .replace(/["[\]]|,$|^\s?[|>]-?$/g, " ");
}

export const SETTINGS: Language = {
  syntax: SYNTAX.settings,
  shellIn: commandIn,
  signs: [
    {
      deletes: anyCaseOf`%(?:rm|rimraf|shred)\s --basetemp <(?:RemoveDir|Delete|filesets?)\b [\w<]directory>(?:\.|\.\.|src)/?<`,
      database: anyCaseOf`
        ^[\s-]*\q?(?:[\w.]*[._])?(?:database|db|dbname|host|hostname|dsn|datasource|schema|bucket|endpoint)\q?\s*[:=]\s*[^\s{[] ^\s*\q?ur[li]\q?\s*[:=].*(?:env|\$\{)
        (?:database|db|redis|mongo|postgres|mysql)\w*(?:url|uri|host|name|database|connection|db)\b pg(?:host|database) name="(?:db_|app_env) profiles\.active
        --(?:create-db|ds\b) vitest\b.*--mode\W+(?:prod|staging) django_settings_module <goal>(?:clean|drop\w*)< synchronize\W+true dropschema <<:\s*\*(?:prod|dev|staging)`,
      runs: anyCaseOf`<(?:exec|executable|commandlineargs|(?:pre|post)buildevent|usingtask)\b exec-maven-plugin maven-antrun ^\s*"(?:(?:pre|post)?install|prepare)": privileged\W+true docker\.sock --(?:require|import)\b addopts.*\s-p\s`,
      network: anyCaseOf`%(?:curl|wget)\s ^\s*(?:\w*registry|(?:extra-)?index-url)\s*= <DownloadFile (?:api|base|server|service)_?(?:url|uri|endpoint)\W+https:// "(?:git\+|github:) \.tgz"`,
      outside: anyOf`^\s*-\s*\q?/: \{env:HOME \{homedir\} env\.HOME`,
    },
    IN_TEXT,
    CONNECTIONS,
  ],
};
