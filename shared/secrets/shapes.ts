// Tokens that a vendor's prefix gives away, wherever they stand.

import { isStandIn } from "./ordinary.ts";
import { matchAt, type Search } from "./span.ts";

export interface Shape {
  readonly type: string;
  /** The source of a pattern for the prefix, which is quick to search for. */
  readonly start: string;
  /** The source of a pattern for the whole token. */
  readonly token: string;
}

const { raw } = String;

/** A token starts a word, which it also does after an escaped line break. */
function shape(type: string, start: string, rest: string, notAfter = "[A-Za-z0-9]"): Shape {
  return { type, start, token: raw`(?:(?<!${notAfter})|(?<=\\[nrt]))(?:${start})${rest}` };
}

/** The specific before the general. */
export const SHAPES: readonly Shape[] = [
  shape("jwt", "eyJ", raw`[\w-]{8,}\.[\w-]{8,}\.[\w-]*`, raw`\w|[^:]-`),
  shape("github_pat", "github_pat_", raw`\w{20,}`),
  shape("gh", "gh[pousr]_", "[A-Za-z0-9]{20,}"),
  shape("sk-ant", "sk-ant-", raw`[\w-]{16,}`),
  shape("sk", "sk-|[sr]k_(?:live|test)_", raw`[\w-]{16,}`),
  shape("pk", "pk-|pk_(?:live|test)_", raw`[\w-]{16,}`),
  shape("webhook", "whsec_", "[A-Za-z0-9]{20,}"),
  shape("aws", "A[KS]IA", "[A-Z0-9]{16}[A-Za-z0-9]*"),
  shape("slack", "xox[a-z]-", raw`[\w-]{10,}`),
  shape("slack", raw`hooks\.slack\.com/services/`, raw`\w{8,}/\w{8,}/\w{20,}`),
  shape("discord", raw`discord(?:app)?\.com/api/webhooks/`, raw`\d{17,20}/[\w-]{32,}`),
  shape("telegram", raw`\d{8}:AA`, raw`[\w-]{32,}`, ":"),
  shape("google", raw`AIza|ya29\.`, raw`[\w-]{30,}`),
  shape("gitlab", "glpat-", raw`[\w-]{20,}`),
  shape("npm", "npm_", "[A-Za-z0-9]{36,}"),
  shape("pypi", "pypi-AgE", raw`[\w-]{50,}`),
  shape("huggingface", "hf_", "[A-Za-z0-9]{30,}"),
  shape("sendgrid", raw`SG\.`, raw`[\w-]{22}\.[\w-]{43}`),
  shape("vault", raw`hvs\.`, raw`[\w-]{24,}`),
  shape("age", "AGE-SECRET-KEY-1", "[A-Z0-9]{50,}"),
  shape("token", "do[por]_v1_|shp(?:at|ca|ss)_|gsk_|xai-|lin_api_|sbp_", "[A-Za-z0-9]{32,}"),
  shape("token", raw`GOCSPX-|xapp-\d-|dckr_pat_|gl(?:rt|dt|ptt)-`, raw`[\w-]{20,}`),
];

const ANY_START = new RegExp(SHAPES.map(({ start }) => start).join("|"), "g");
const ANY_TOKEN = new RegExp(SHAPES.map(({ token }) => token).join("|"), "y");
/** A style sheet's `sk-folding-cube`. */
const CLASS_NAME = /^[sp]k(-[a-z]+)+-?\d?$/;

export function* shapedTokens(text: string): Search {
  let end = 0;
  for (const { index: at } of text.matchAll(ANY_START)) {
    const value = at < end ? undefined : matchAt(ANY_TOKEN, text, at)?.[0];
    if (value === undefined) continue;
    end = at + value.length;
    yield isStandIn(value) || CLASS_NAME.test(value) ? [] : [{ at, value }];
  }
}
