// Finds the secrets in what a tool returns. It is choosier than redaction, since an agent must still see its code.
import { OUTPUT_PATTERNS, SECRET_PATTERNS, type SecretPattern, VARIANT } from "./patterns.ts";
import { isDoubtful, isOrdinary, isStandIn, isWordy, looksGenerated } from "./values.ts";

export interface Finding {
  readonly at: number;
  readonly value: string;
  /** It only stands where a secret would, so it may be a fixture's or a development setup's. */
  readonly isDoubtful: boolean;
}

const { raw } = String;

const BY_CUE = [...Map.groupBy([...SECRET_PATTERNS, ...OUTPUT_PATTERNS], ({ cue }) => cue)];
const ANY_CUE = ["", "i"].map((flags) => {
  const cues = BY_CUE.filter(([cue]) => cue.flags === flags).map(([cue]) => cue.source);
  return new RegExp(cues.join("|"), `g${flags}`);
});
const BEFORE_CUE = 64;
/** The rest of a line as far as a pattern reaches, then of a long token, then a `value:` on the next line. */
const AFTER_CUE = /.{0,800}\S{0,8000}(?:\r?\n.{0,62}value"?: .{0,600})?/y;

const KEY_MARK = /-----(BEGIN|END) [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----/;
/** A line of a key, after whatever a tool puts before it: a line number, a file's name, the sign of a diff. */
const KEY_LINE = /(?:^|[^A-Za-z0-9+/=])\+?([A-Za-z0-9+/=]{4,})(?:\\n)?["']?[ ,+\\]{0,3}\r?$/;
const KEY_HEADER = /(?:Proc-Type|DEK-Info|Version|Comment): |^[\d:|*+ \t-]*\r?$/;
const SHORTEST_KEY_LINE = 32;

/** What precedes a value in a setting and seldom in code. After one of these, plain words are a secret too. */
const SETTING = new RegExp(
  `(?:${[
    raw`(?:^|[\s:|+])\w*(?:PASSWORD|PASSWD|_PASS|_PWD|PASSPHRASE|SECRET|SECRET_KEY|API_KEY|TOKEN)(?:_[A-Z\d]+)?(?:=["']?|:[ \t]+)`,
    raw`(?:^|[\n:|+])[ -]*[a-z_.-]*(?:password|passphrase|secret)${VARIANT}(?::[ \t]+["']?|=|[ \t]+= ["']?)`,
    raw`"[\w.-]*(?:[pP]assword|PASSWORD|[pP]assphrase|[sS]ecret|SECRET)": ?"`,
    raw`://[^\s/]*:`,
    "--password[= ]",
  ].join("|")})$`,
);
/** Tokens that page through a list or make a request repeatable. */
const HANDLE = /(?:next|page|continuation|client|request|idempotency|change|output|input)_?token\W{1,6}$/i;
/** A `_KEY` is as often the name of an entry. */
const LOOKUP_KEY = /(?<!api|access|secret|private)_key\W{1,6}$/i;
const TYPE_OR_CONSTANT =
  /^(?:(?:[A-Z][A-Za-z\d]*)?(?:Secret|Token|Key|Credential|Authoriz)[A-Za-z]*|[A-Z]+(?:_[A-Z]+\d{0,2})+)$/;
const VARIABLE = /^(?:\w*(?:Pass|Secret|Token|Key|_pass|_secret|_token|_key)[a-zA-Z_]*|(?:[A-Z][a-z]+){2})$/;

/** In no order, and they may overlap. */
export function findSecrets(text: string): Finding[] {
  const findings = keyLines(text);
  for (const [start, end] of passages(text)) {
    const passage = text.slice(start, end);
    for (const [cue, patterns] of BY_CUE) {
      if (!cue.test(passage)) continue;
      for (const pattern of patterns) {
        for (const found of matches(pattern, passage)) findings.push({ ...found, at: start + found.at });
      }
    }
  }
  return findings;
}

/** The stretches of a text in which a pattern could match. */
function* passages(text: string): Generator<[start: number, end: number]> {
  const cues = ANY_CUE.flatMap((cue) => Array.from(text.matchAll(cue), ({ index }) => index));
  let [start, end, reach] = [0, 0, 0];
  for (const at of cues.sort((a, b) => a - b)) {
    if (at < reach) continue;
    const from = Math.max(at - BEFORE_CUE, 0);
    if (at > end) {
      yield [start, end];
      start = from + text.slice(from, at).lastIndexOf("\n") + 1;
    }
    AFTER_CUE.lastIndex = at;
    AFTER_CUE.test(text);
    end = Math.max(end, AFTER_CUE.lastIndex);
    reach = end - 800;
  }
  yield [start, end];
}

function* matches({ type, by, pattern }: SecretPattern, passage: string): Generator<Finding> {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(passage); match; match = pattern.exec(passage)) {
    const secret = match.groups?.secret ?? "";
    const at = pattern.lastIndex - secret.length;
    if (type === "private-key") {
      if (!secret.includes("\n")) yield { at, value: secret, isDoubtful: false };
    } else if (by === "shape") {
      if (!isStandIn(secret) && !/^[sp]k(-[a-z]+)+-?\d?$/.test(secret))
        yield { at, value: secret, isDoubtful: false };
    } else if (by === "position" || looksGenerated(secret)) {
      const isQuoted = /['"]/.test(passage[at - 1] ?? "");
      const value = isQuoted ? secret : secret.replace(/,.*|[.:\]]$/, "");
      if (
        isLiteral(
          value,
          passage.slice(Math.max(at - BEFORE_CUE, 0), at),
          passage.slice(at + value.length, at + value.length + 2),
        )
      )
        yield { at, value, isDoubtful: isDoubtful(value) };
    }
  }
}

function isLiteral(value: string, before: string, after: string): boolean {
  if (after.startsWith("(") || isOrdinary(value) || HANDLE.test(before)) return false;
  if (looksGenerated(value)) return true;
  const isQuoted = /["']$/.test(before);
  if (TYPE_OR_CONSTANT.test(value) || (!isQuoted && VARIABLE.test(value))) return false;
  if (LOOKUP_KEY.test(before) && /[_.-]/.test(value)) return false;
  const isInList = /^["']?[,;]/.test(after) && !/": ?"$/.test(before);
  return !isWordy(value) || (SETTING.test(before) && !isInList);
}

/** Each line of a key is a secret of its own, so that a file keeps its lines and their numbers. */
function keyLines(text: string): Finding[] {
  if (!KEY_MARK.test(text)) return [];
  const findings: Finding[] = [];
  let run: Finding[] = [];
  let isInKey = false;
  let at = 0;
  // What is shown of a key may lack its first or its last line.
  for (const line of [...text.split("\n"), "-"]) {
    const mark = KEY_MARK.exec(line)?.[1];
    const body = KEY_LINE.exec(line)?.[1];
    if (body && !mark) run.push({ at: at + line.lastIndexOf(body), value: body, isDoubtful: false });
    else if (mark || !isInKey || run.length > 0 || !KEY_HEADER.test(line)) {
      const first = run.findIndex(({ value }) => value.length >= SHORTEST_KEY_LINE);
      if ((isInKey || mark === "END") && first !== -1) findings.push(...run.slice(first));
      run = [];
      isInKey = mark === "BEGIN";
    }
    at += line.length + 1;
  }
  return findings;
}
