import { expect, test } from "bun:test";
import { dirname, join } from "node:path";
import { BUILDS } from "../../src/bus/triage-warning.ts";
import { PACKAGE_ROOT } from "../../src/omp/locations.ts";

test("the platforms that are said to have a build are those in the package", () => {
  const cwd = join(PACKAGE_ROOT, "node_modules/onnxruntime-node/bin/napi-v6");
  const bindings = [...new Bun.Glob("*/*/*.node").scanSync({ cwd })];
  expect(bindings.map((path) => dirname(path).replace("/", "-")).sort()).toEqual(BUILDS);
});
