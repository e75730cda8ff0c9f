// Copies data to another thread in small steps, where one message would be copied in a single long one. Each object
// becomes a row, which names the objects in it by their places. So what was one object arrives as one.
import { deserialize, serialize } from "node:v8";
import type { Steps } from "../../workspace/turns.ts";

/** Of one piece. */
const MOST_CELLS = 4000;

export interface Parcel<Content> {
  readonly pieces: readonly Uint8Array[];
  /** Never set. It only carries the type. */
  readonly content?: Content;
}

const EMPTY = {
  array: (): unknown[] => [],
  set: (): Set<unknown> => new Set(),
  map: (): Map<unknown, unknown> => new Map(),
  object: (): object => ({}),
};

/** Each cell is a primitive, or `[place]`. In a map or an object, keys and values alternate. */
type Row = readonly [kind: keyof typeof EMPTY, cells: unknown[]];

/** Throws on anything but plain data and syntax trees. */
export function* pack<Content extends object>(content: Content): Steps<Parcel<Content>> {
  const places = new Map<object, number>([[content, 0]]);
  const cellOf = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (!places.has(value)) places.set(value, places.size);
    return [places.get(value)];
  };
  const pieces: Uint8Array[] = [];
  const rows: Row[] = [];
  let size = 0;
  // The loop also meets the objects that it adds.
  for (const object of places.keys()) {
    const [kind, values] = rowOf(object);
    rows.push([kind, values.map(cellOf)]);
    size += 1 + values.length;
    if (size < MOST_CELLS) continue;
    pieces.push(serialize(rows.splice(0)));
    size = 0;
    yield;
  }
  return { pieces: [...pieces, serialize(rows)] };
}

export function* unpack<Content>({ pieces }: Parcel<Content>): Steps<Content> {
  const rows: Row[] = [];
  const objects: object[] = [];
  for (const piece of pieces) {
    for (const row of deserialize(piece) as Row[]) {
      rows.push(row);
      objects.push(EMPTY[row[0]]());
    }
    yield;
  }
  const valueIn = (cell: unknown): unknown => (Array.isArray(cell) ? objects[cell[0]] : cell);
  for (const [place, [, cells]] of rows.entries()) {
    fill(objects[place] as object, cells.map(valueIn));
    yield;
  }
  return objects[0] as Content;
}

function rowOf(object: object): Row {
  if (Array.isArray(object)) return ["array", object];
  if (object instanceof Set) return ["set", [...object]];
  if (object instanceof Map) return ["map", [...object].flat()];
  const getters = gettersOf(Object.getPrototypeOf(object));
  // A node of a syntax tree works out its parts on demand. Any other instance may hold what cannot be seen.
  if (getters && !("pos" in object)) throw new Error("only plain data can be packed");
  const names = [...Object.keys(object), ...(getters ?? [])];
  return ["object", names.flatMap((name) => [name, Reflect.get(object, name)])];
}

/** Those of a class and its ancestors. Undefined for a plain object. */
function gettersOf(prototype: object | null): string[] | undefined {
  if (prototype === null || prototype === Object.prototype) return undefined;
  const members = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  return [
    ...members.flatMap(([name, { get }]) => (get ? name : [])),
    ...(gettersOf(Object.getPrototypeOf(prototype)) ?? []),
  ];
}

function fill(object: object, values: readonly unknown[]): void {
  if (Array.isArray(object)) for (const value of values) object.push(value);
  else if (object instanceof Set) for (const value of values) object.add(value);
  else {
    for (let at = 0; at < values.length; at += 2) {
      const [key, value] = [values[at], values[at + 1]];
      if (object instanceof Map) object.set(key, value);
      // An assignment would take `__proto__` for the prototype.
      else
        Object.defineProperty(object, String(key), {
          value,
          enumerable: true,
          writable: true,
          configurable: true,
        });
    }
  }
}
