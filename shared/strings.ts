/** A copy of plain data with every string changed, except under the fields that `keeps` names. */
export function mapStrings<Value>(
  value: Value,
  change: (text: string) => string,
  keeps: readonly string[] = [],
): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, keeps)) as Value;
  if (typeof value !== "object" || value === null || value instanceof Set) return value;
  const fields = Object.entries(value).map(([name, field]) => [
    name,
    keeps.includes(name) ? field : mapStrings(field, change, keeps),
  ]);
  return Object.fromEntries(fields);
}

/** At most `most` of the lines, and then one that counts the rest. */
export function abridged(lines: readonly string[], most: number): string[] {
  const rest = lines.length - most;
  return rest > 0 ? [...lines.slice(0, most), `and ${rest} more`] : [...lines];
}

export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
