/** Loaded on first use, so that a start with the untouched starter file does not wait for it. */
export function jsonc(): typeof import("jsonc-parser") {
  return require("jsonc-parser");
}
