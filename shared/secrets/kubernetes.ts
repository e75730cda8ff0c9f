// The data of a Kubernetes Secret, which is secret under any name.
import { clears } from "./evidence.ts";
import { asText } from "./literals.ts";
import { isOrdinarySetting } from "./ordinary.ts";
import { matchAt, type Search, type Span } from "./span.ts";
import { NEXT_LINE } from "./syntax.ts";

const SECRET_KIND = /\bkind"?: ?["']?Secret\b/;
const OBJECT_START = /(?=apiVersion"?:|\n---)/;
const DATA = /\b(data|stringData)"?: ?(\{[^{}]*)?/g;
const LINE = new RegExp(`(${NEXT_LINE})(.*)`, "y");
/** In a list of objects, these are indented too. */
const NEXT_FIELD = /^(?:kind|metadata|data|stringData):|^type: \S+\//;
const ENTRY = /(?<![\w.-])([\w.-]{1,253})["']?: {0,40}(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"']\S*))/g;
const BASE64 = /^[A-Za-z\d+/]+={0,2}$/;
/** In plain text, these would go on to be hidden in every log. */
const NO_SECRET = /(?:host|name|user|region|database|type|bucket)$/i;

export function* kubernetesSecretData(text: string): Search {
  if (!SECRET_KIND.test(text)) return;
  let start = 0;
  for (const object of text.split(OBJECT_START)) {
    if (SECRET_KIND.test(object)) yield* dataOf(object, start);
    start += object.length;
  }
}

function* dataOf(object: string, start: number): Search {
  let end = 0;
  for (const { 0: whole, 1: field, 2: braces = "", index } of object.matchAll(DATA)) {
    if (index < end) continue;
    const from = index + whole.length - braces.length;
    end = braces ? from + braces.length : endOfBlock(object, from);
    for (const entry of object.slice(from, end).matchAll(ENTRY)) {
      const [written, name = "", ...forms] = entry;
      const value = forms.join("");
      const span = { at: start + from + entry.index + written.lastIndexOf(value), value };
      yield (field === "data" ? isEncodedSecret(value) : isPlainSecret(name, span)) ? [span] : [];
    }
  }
}

/** The block goes on while its lines are indented, empty or comments. */
function endOfBlock(object: string, from: number): number {
  let end = from;
  for (let line = matchAt(LINE, object, end); line; line = matchAt(LINE, object, end)) {
    const [whole, margin = "", content = ""] = line;
    if (NEXT_FIELD.test(content) || !(margin.endsWith("  ") || /^(?:#|$)/.test(content))) break;
    end += whole.length;
  }
  return end;
}

function isEncodedSecret(value: string): boolean {
  return BASE64.test(value) && value.length % 4 === 0 && !isOrdinarySetting(value);
}

function isPlainSecret(name: string, span: Span): boolean {
  const literal = NO_SECRET.test(name) ? undefined : asText(span);
  return literal !== undefined && clears(literal, "anything");
}
