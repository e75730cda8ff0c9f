// The options that make a glob match more. The gate's own matching ignores case and enters `**/` whatever they say.
import type { Recorder } from "../effects/recorder.ts";
import { isGlob } from "../workspace/glob.ts";
import { CallFacts } from "./call-facts.ts";
import { mayBeOn, type Scopes } from "./scope.ts";

export const GLOB_OPTIONS = ["dotglob", "globstar"];

/** Adds what the recorded globs match besides, if one of these options is on in any of the states. */
export function widenGlobs(scopes: Scopes, recorder: Recorder): void {
  const [dotglob, globstar] = GLOB_OPTIONS.map((option) => scopes.some((scope) => mayBeOn(option, scope)));
  if (!dotglob && !globstar) return;
  const { files } = recorder.effects;
  for (const file of files.filter(({ path, literal }) => !literal && isGlob(path))) {
    if (globstar && file.path.endsWith("/**")) files.push({ ...file, path: `${file.path}/*` });
    if (!dotglob || file.path.includes("/**/")) continue;
    for (const path of hiddenForms(file.path, recorder)) files.push({ ...file, path });
  }
}

/** The globs that match the hidden files which this one leaves out. */
function hiddenForms(glob: string, recorder: Recorder): string[] {
  const disk = new CallFacts(recorder);
  let forms = [""];
  for (const segment of glob.split("/").slice(1)) {
    forms = forms.flatMap((form) => [segment, ...withDot(segment)].map((name) => `${form}/${name}`));
    recorder.spend(forms.length);
  }
  return forms.slice(1).filter((form) => disk.matching(form)?.length !== 0);
}

/** `*.env` matches `.a.env`, and `.env` too. */
function withDot(segment: string): string[] {
  const first = /^(\*+\.|\**\?|\**\[[^\]]+\])/;
  const withinStar = segment.startsWith("*") ? [`.${segment}`] : [];
  return first.test(segment) ? [...withinStar, segment.replace(first, ".")] : withinStar;
}
