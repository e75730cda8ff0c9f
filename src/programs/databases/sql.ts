// Tells a plain query from every other statement, in the SQL of any common database.
import { soundsSecret } from "../../../shared/secrets/words.ts";
import { isUnbounded } from "../../effects/markers.ts";
import { wordSet } from "../language/alarming-words.ts";
import type { Invocation } from "../language/program.ts";

const QUERY_START =
  /^\(*\s*(select|with|show|describe|desc|explain|values|table|summarize|use|from)(?![\w.-])/;

/** Pragmas that report, with or without an argument in brackets. */
const REPORTING_PRAGMA =
  /^pragma\s+(\w+\.)?((table_x?info|table_list|index_list|index_x?info|foreign_key_(list|check)|integrity_check|quick_check)\b[^=]*|(user_version|journal_mode|page_count|page_size|database_list|foreign_keys|compile_options))$/;

const CHANGING_WORDS = wordSet(`
  insert update delete merge upsert drop alter create truncate grant revoke into copy call execute exec lock attach
  install load vacuum set nextval kill shutdown backup restore dbcc deny reconfigure disable enable waitfor refresh`);

/** Functions that compute and do nothing else, and keywords that a bracket may follow. Any other may have an effect. */
const PURE_FUNCTIONS = wordSet(`
  select from where and or not in exists as on using join over filter values any all by when then else case having
  between like ilike is distinct union except intersect with lateral group limit offset match explain partition
  count sum avg min max total round abs ceil floor mod power sqrt greatest least coalesce nullif ifnull isnull iif if cast
  convert length char_length octet_length len lower upper trim ltrim rtrim substr substring left right replace concat
  concat_ws instr position strpos split_part printf format hex quote typeof lpad rpad md5 regexp_replace group_concat
  string_agg array_agg array_length unnest now date time datetime julianday strftime unixepoch date_trunc date_part
  date_format datediff extract age to_char to_date to_timestamp from_unixtime year month day row_number rank dense_rank
  lag lead percentile_cont stddev median json json_extract json_each json_tree json_type json_valid json_array_length
  json_agg jsonb_agg json_build_object jsonb_pretty jsonb_array_length jsonb_array_elements row_to_json generate_series
  version database current_database current_schema pg_size_pretty pg_database_size pg_relation_size pg_table_size
  pg_total_relation_size pg_indexes_size pg_is_in_recovery sqlite_version snippet bm25 highlight pragma_table_info
  varchar char numeric decimal top`);

const SECRET_NAME =
  /authentication_string|pg_(shadow|authid|user_mapping|subscription)|show\s+(create\s+user|grants)|mysql\W+user\b|conninfo|\bssn\b|card_?number/;

/** String literals, and the forms whose end differs from one database to the next, which are not understood. */
const LITERAL = /'[^'\\]*'/g;
const UNCLEAR = /['\\$#]|--|\/\*|!!|^\s*:[a-z]/m;

export function objectionToSql(sql: string): string | undefined {
  const text = sql.toLowerCase();
  // A quote inside a quoted name would be taken for the start of a literal.
  const quotesAreClear = (text.match(/'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]/g) ?? []).every(
    (quoted) => quoted.startsWith("'") || !quoted.includes("'"),
  );
  const code = text.replace(LITERAL, " ? ").replace(/\\g(?=\s*$)/, "");
  if (isUnbounded(sql) || !quotesAreClear || UNCLEAR.test(code)) return "runs SQL that the gate cannot read";
  const statements = code.split(";").map((statement) => statement.trim());
  if (!statements.every((statement) => statement === "" || isPlainQuery(statement)))
    return "may change a database";
  return soundsSecret(text) || SECRET_NAME.test(text) ? "may print secrets from a database" : undefined;
}

function isPlainQuery(statement: string): boolean {
  if (REPORTING_PRAGMA.test(statement)) return true;
  if (!QUERY_START.test(statement)) return false;
  const words = statement.replace(/^show create\b/, "show").match(/\w+/g) ?? [];
  const calls = [...statement.matchAll(/(?<!\w)(\w+)["`\]]?\s*\(/g)].map((call) => call[1] ?? "");
  return !words.some((word) => CHANGING_WORDS.has(word)) && calls.every((name) => PURE_FUNCTIONS.has(name));
}

/** A role for SQL, which gives whether it is a plain query. Without any, the client would wait for unseen statements. */
export function checksQuery(run: Invocation, sql: string | undefined): boolean {
  const objection = sql === undefined ? "opens a session on a database" : objectionToSql(sql);
  if (objection) run.reaches(objection);
  return !objection;
}
