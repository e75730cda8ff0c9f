// Turns anything into one transcript line's worth of text.
import { redactForModel } from "../../shared/secrets/redact.ts";

export const INVISIBLE = /[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;
/** The line breaks and controls that JSON leaves as they are. */
const UNESCAPED = /[\u007f-\u009f\u2028\u2029]/g;

export class Presenter {
  readonly #mask: (text: string) => string;

  constructor(mask: (text: string) => string) {
    this.#mask = mask;
  }

  /**
   * As JSON on one line, so that no text can pose as another entry. The order matters: an invisible character
   * can split a secret, and a cut or an escape can leave a part of one that no pattern knows.
   */
  show(value: unknown, shorten: (text: string, field: string) => string = (text) => text): string {
    const visible = mapText(value, (text) => text.replace(INVISIBLE, ""));
    const safe = mapText(redactForModel(visible), (text, field) => shorten(this.#mask(text), field));
    return JSON.stringify(safe ?? null).replace(
      UNESCAPED,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  }
}

export function cutMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const kept = Math.floor((limit - cutMark(text.length).length) / 2);
  return (text.slice(0, kept) + cutMark(text.length - 2 * kept) + text.slice(-kept)).toWellFormed();
}

function cutMark(count: number): string {
  return ` […${count} characters cut…] `;
}

/** Changes every string, names of fields included. */
function mapText(value: unknown, change: (text: string, field: string) => string, field = ""): unknown {
  if (typeof value === "string") return change(value, field);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapText(item, change, field));
  return Object.fromEntries(
    Object.entries(value).map(([name, item], index) => {
      // Numbered, so that a decoy such as `command` with an invisible character cannot replace the real field.
      const changed = change(name, "");
      return [changed === name ? name : `${changed} #${index}`, mapText(item, change, name)];
    }),
  );
}
