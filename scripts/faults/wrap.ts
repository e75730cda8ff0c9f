type Method = (...parts: never[]) => unknown;

/** Replaces a method of every instance, to watch it or to break it. `original` is bound to the instance. */
export function wrap<Instance extends Record<Name, Method>, Name extends keyof Instance>(
  type: { prototype: Instance },
  name: Name,
  replacement: (original: Instance[Name], ...parts: Parameters<Instance[Name]>) => unknown,
): void {
  const original: Method = type.prototype[name];
  type.prototype[name] = function (this: Instance, ...parts: Parameters<Instance[Name]>) {
    return replacement(original.bind(this) as Instance[Name], ...parts);
  } as Instance[Name];
}
