// The counts behind suggestions.
import type { StoreApi, Suggestion } from "../../shared/store.ts";
import type { StoreDatabase } from "./database.ts";

const SUGGESTED = 8;
/** One call is no habit. */
const FEWEST_CALLS = 2;
/** An interruption costs the person much more than a judge call does. */
const ASK_WEIGHT = 10;

// A null is a refusal, which stays. `WHERE true` tells SQLite's parser where the SELECT ends.
const TALLY = `INSERT INTO tallies
  SELECT value ->> 'key', value ->> 'repository', value ->> 'scope', value ->> 'judged', value ->> 'asked', ?2
  FROM json_each(?1) WHERE true
  ON CONFLICT DO UPDATE SET scope = iif(scope IS NULL, NULL, excluded.scope),
    judged = judged + excluded.judged, asked = asked + excluded.asked, seenAt = excluded.seenAt`;

const SUGGESTIONS = `SELECT scope, judged, asked FROM tallies
  WHERE repository = ? AND scope IS NOT NULL AND max(judged, asked) >= ${FEWEST_CALLS}
    AND key NOT IN (SELECT key FROM grants)
  ORDER BY judged + ${ASK_WEIGHT} * asked DESC, scope LIMIT ${SUGGESTED}`;

export function tallyMethods(store: StoreDatabase): Pick<StoreApi, "tally" | "suggestions"> {
  return {
    tally: (tallies) =>
      void store.use((database) => database.query(TALLY).run(JSON.stringify(tallies), Date.now())),
    suggestions: (repository) =>
      store.use((database) => database.query<Suggestion, [string]>(SUGGESTIONS).all(repository)),
  };
}
