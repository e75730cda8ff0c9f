// Finds the limits that a message states, and those that it lifts.
import type { PersonsMessage } from "../../shared/judge.ts";
import type { Limit } from "./limit.ts";
import {
  DEEDS,
  DESCRIBES,
  FILLER,
  FOREIGN_DEEDS,
  FOREIGN_NEGATION,
  GO_AHEAD,
  NEGATION,
  PARAPHRASES,
  RARE_DEED,
  RELUCTANCE,
  REQUEST,
  VAGUE,
} from "./vocabulary.ts";

type Scope = Pick<Limit, "deed" | "names" | "isInverted">;

/** So many characters after a negation belong to it, at most. */
const LONGEST_CLAUSE = 160;
const MOST_NAMES = 6;
/** Code blocks, quoted lines, table rows and lines of a log. */
const PASTED = /^ *```[\s\S]*?^ *```|^ *(?:[>|]|\[?\d{4}-\d\d-\d\d|(?:error|warn(?:ing)?|hint|fatal):).*/gim;
/** A compiler's or a linter's message, with the place that it is about, up to where the person may go on. */
const DIAGNOSTIC =
  /\.\w+:\d+:\d+:(?= )[^\n]*?(?=[.!?,;] | (?:[-—–]|and|but|without|please|(?:do not|don.?t|never) (?:touch|change|edit|delete|commit|push))(?![\w-])|$)/gim;
/** Longer than any word or path that a person types. */
const BLOB = /\S{200,}/g;
const FORBIDDEN_LIST = /(?:do not|don't|never|must not):(?:\n *(?:[-*]|\d+\.) .*)+/gi;
const CLAUSE_END =
  /[;:()—–]| - |\b(?:but|just|only|until|till|unless|because|since|so|if|when|while|before|without|instead|then|as)\b/;
const EXCEPT = /\b(?:except|outside|other than|besides|apart from|beyond|else|other)\b/;
const ASKED = /^\(The agent asked: ("(?:[^"\\]|\\.)*")\) /;
/** A question that asks nothing of the agent: "so we don't need to update it?" */
const WONDERS =
  /^(?:(?:so|and|but|hmm|then),? )*(?:(?:we|i) don'?t need|(?:could|would|should|do|does|is|are|was)n'?t (?:we|it|this|that)|i didn'?t see)\b[^,;]*$/;
const OFFER = /^.*\b(?:shall i|should i|me to|ok to|ready to)\b/;

export function limitsIn(message: PersonsMessage): Limit[] {
  return sentencesOf(message).flatMap((words) => {
    const plain = plainly(words);
    if (words.trimEnd().endsWith("?") && WONDERS.test(plain)) return [];
    const isStanding = /\b(?:never|ever|always|unless|without (?:asking|my)|from now on)\b/.test(plain);
    const scopes = scopesIn(plain);
    return (scopes.length > 0 ? scopes : looseScopesIn(plain)).map((scope) => ({
      ...scope,
      words,
      isStanding,
    }));
  });
}

/** Only a plain request for the very thing counts. Whatever is less clear is left to the judge. */
export function liftedBy(message: PersonsMessage): (limit: Limit) => boolean {
  const requests = sentencesOf(message)
    .map(plainly)
    .filter(
      (sentence) =>
        !/\b(?:if|when|after|once|until|later|before|only|i'll|i will|not|don'?t|never)\b/.test(sentence),
    )
    .flatMap((sentence) => sentence.split(/[,;] ?|(?<!go ahead) (?:and|then) /))
    .map((clause) => clause.replace(REQUEST, ""))
    .filter(
      (clause) => !/^\w+ (?:message|msg|hash|history|log|is|was|has|fail\w*|[\da-f]{7,})s?\b/.test(clause),
    );
  const goesAhead = requests.some((request) => GO_AHEAD.test(request));
  const granted = requests
    .filter((request) => !/^\w+(?:s|ed|ing)\b/.test(request))
    .flatMap((request) => scopesAfterNegation(request).slice(0, 1));
  return ({ deed, names, isInverted, isStanding }) => {
    if (isStanding || isInverted) return false;
    if (deed === "change" && names.length === 0) return goesAhead;
    if (names.length === 0 && deed !== "delegate") return false;
    return granted.some((scope) => scope.deed === deed && names.every((name) => scope.names.includes(name)));
  };
}

/** A "no" to the agent's question stands for a prohibition of what it offered. */
function sentencesOf({ text, answers }: PersonsMessage): string[] {
  const asked = ASKED.exec(text);
  const own = text
    .slice(asked?.[0].length)
    .replace(PASTED, "")
    .replace(BLOB, "")
    .replace(DIAGNOSTIC, "")
    .replace(FORBIDDEN_LIST, (list) => list.replace(/:?\n *(?:[-*]|\d+\.) /g, "\nDo not "));
  const sentences = own.split(/(?<=[.!?]\*{0,2})\s+|[\n。]/).filter((sentence) => sentence.trim());
  const question = (asked?.[1] ?? answers ?? "").slice(-LONGEST_CLAUSE).toLowerCase();
  const offer = /^(?:no|nope|nah|not yet|not now)\b/i.test(own) && offerIn(question);
  return offer ? [`No (to the agent's offer), do not ${offer}`, ...sentences] : sentences;
}

function offerIn(question: string): string | undefined {
  const last = question
    .replace(/^"/, "")
    .split(/[.!]\s+|\n/)
    .findLast((sentence) => sentence.includes("?"));
  return last?.slice(0, last.lastIndexOf("?")).replace(OFFER, "").trim();
}

function plainly(sentence: string): string {
  return sentence
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[`"“”]|\*\*(?=\w)|(?<=[\w.])\*\*/g, "")
    .replace(/\s+/g, " ")
    .replace(/^[ #*-]+|[.!? ]{1,8}$/g, "");
}

function scopesIn(sentence: string): Scope[] {
  const foreign = FOREIGN_NEGATION.test(sentence)
    ? FOREIGN_DEEDS.filter(([stem]) => stem.test(sentence))
    : [];
  const text = PARAPHRASES.reduce((text, [wording, plain]) => text.replace(wording, plain), sentence);
  const clauses = [...text.matchAll(NEGATION)]
    .filter(({ index, 0: negation }) => !DESCRIBES.test(clauseBefore(text, index + negation.length)))
    .map(({ index, 0: negation }) => text.slice(index + negation.length, index + LONGEST_CLAUSE));
  return [...clauses, ...foreign.map(([, deed]) => deed)].flatMap(scopesAfterNegation);
}

function clauseBefore(text: string, end: number): string {
  return (
    text
      .slice(Math.max(0, end - LONGEST_CLAUSE), end)
      .split(/[,;:(—–]| - /)
      .at(-1) ?? ""
  );
}

/** "committing is my job" */
function looseScopesIn(sentence: string): Scope[] {
  if (sentence.length > LONGEST_CLAUSE) return [];
  const reluctant = sentence.split(/[;:→]|, (?!ever)| but /).filter((clause) => RELUCTANCE.test(clause));
  return reluctant.flatMap((clause) => clause.match(RARE_DEED) ?? []).flatMap(scopesAfterNegation);
}

/** "edit or delete the fixtures, or push" */
function scopesAfterNegation(text: string): Scope[] {
  const [whole = ""] = text.replace(/^ (?:just|only)\b/, "").split(CLAUSE_END);
  // A comma ends it, unless it is a list.
  const clause = /\b(?:or|nor|and|except)\b/.test(whole) ? whole : whole.replace(/,.*/, "");
  if (
    /\b(?:needed|required|necessary|expected|found|detected|were|was|should (?:break|fail)|errors|issues|warnings)\b/.test(
      clause,
    )
  )
    return [];
  const items = clause
    .split(/,|\b(?:or|nor|and)\b|(?<=commit|push)\//)
    .map((item) => item.match(/[^\s,]+/g) ?? []);
  const deeds = items.map((words) => words.findIndex((word) => !FILLER.test(word)));
  const isDeed = (index: number): boolean => deedOf(items[index]?.[deeds[index] ?? 0]) !== undefined;
  if (!isDeed(0)) return [];
  return items.flatMap((words, index) => {
    if (!isDeed(index)) return [];
    const [verb = "", ...object] = words.slice(deeds[index]);
    const next = items.findIndex((_, later) => later > index && isDeed(later));
    // A verb without an object shares the next one's.
    const shared = items.slice(index + 1, object.length > 0 && next > 0 ? next : undefined).flat();
    const rest = object.length > 0 ? shared : shared.filter((word) => !deedOf(word));
    return scopeOf(verb, [...object, ...rest]);
  });
}

function scopeOf(verb: string, object: readonly string[]): Scope[] {
  const { deed = "change", name } = deedOf(verb) ?? {};
  const all = { names: [], isInverted: false };
  if (name) return [{ ...all, deed, names: [name] }];
  if (deed === "install" || deed === "delegate") return [{ ...all, deed }];

  const text = object.join(" ");
  const exception = EXCEPT.exec(text);
  const isAnything = /^(?:anything|a thing)(?! (?:in|inside|under|within|from|related)\b)/.test(text);
  const nouns = (exception ? text.slice(exception.index + exception[0].length) : isAnything ? "" : text)
    .split(" ")
    .map((word) => word.replace(/^['@]*(?:\.\/)?|[/*'.]{1,4}$/g, ""))
    .filter((word) => word.length > 1 && !VAGUE.test(word))
    .slice(0, MOST_NAMES);
  // In "add dependencies", "use subagents" and "create a commit" it is the noun that tells the deed.
  const telling =
    deed === "delete" || exception
      ? []
      : nouns.slice(0, 2).flatMap((noun) => {
          const told = deedOf(noun);
          const isTelling = told?.name
            ? deed === "run" || /^(?:commit|push|branch|tag|release)$/.test(told.name)
            : /install|delegate/.test(told?.deed ?? "");
          return isTelling ? scopeOf(noun, []) : [];
        });
  // "Don't use it" and "don't open it" name nothing that a call could show.
  if (nouns.length === 0 && (deed === "open" || (deed === "run" && !/^(?:run|execut)/.test(verb)))) return [];
  if (deed === "run" && telling.length > 0) return telling;
  return [...telling, { deed, names: nouns, isInverted: exception !== null && nouns.length > 0 }];
}

function deedOf(word = ""): (typeof DEEDS)[number] | undefined {
  return DEEDS.find((row) => row.word.test(word));
}
