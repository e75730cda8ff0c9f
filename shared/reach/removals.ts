// Taking a line out, or rewriting it, can set loose what the file already holds.
import type { Aim } from "./aim.ts";
import { acts, type Reach } from "./finding.ts";
import { anyCaseOf } from "./language.ts";
import { definedBy, namesIn } from "./names.ts";
import type { Line } from "./outline.ts";
import type { File, Site } from "./sites.ts";
import { LOOPBACK, MAKES_TEMPORARY } from "./tame.ts";

const NEARBY = 2;
const MODULE = /\bfrom (?:["'][^"']{1,200}["']|[\w.]{1,200}(?= import))/;
const GUARD = anyCaseOf`(?:\b(?:if|unless|guard|assert\w*|require|raise|throw|abort|exit|die|panic|continue|where|filter|confirm))\b ^\s*return\W*$ \|\|`;
/** What holds back a whole test or script. */
const RESTRAINT = anyCaseOf`skip ignore\b disabled xit\b xdescribe mock patch\b stub fake dry.?run go:build __main__ require\.main import\.meta\.main ^\s*set\s+-\w*[eu] chdir ^\s*cd\s transaction rollback prod`;
/** What keeps tests away from the real thing, even when the reach is in another file. */
const ISOLATION: readonly (readonly [Reach, RegExp])[] = [
  [
    "database",
    anyCaseOf`:memory: [_/]test(?:ing|_?db)?\q test\.(?:db|sqlite) h2:mem inmemorydatabase memoryserver (?:env|environ|name=).*(?:database_ur|db_(?:name|database|connection|host)) (?:\babort|\braise|\bthrow|\bexit).*production \.env\.test (?:rails|app)_env\W+test activeprofiles databasetransactions`,
  ],
  ["network", LOOPBACK],
  // Tests are often left out of a plain run because they touch something real.
  [
    "runs",
    anyCaseOf`\s-m\s*\q?not\s --tag\s+~ --deselect --ignore[=\s] testpathignorepatterns norecursedirs`,
  ],
  ["outside", anyCaseOf`(?:setenv|set_var|stubenv)\(\q(?:home|xdg_) env\w*\W+home\W*\s=\s`],
  [
    "deletes",
    anyCaseOf`(?:mock|patch)\w*(?:\.object|\.module)?\(\s*\q?[\w.:]*\b(?:fs|shutil|rmtree|child_process|subprocess|os\.(?:remove|system)|boto3|aws-sdk)\b (?:storage|http|process)::fake @mock_(?:aws|s3) disable_net_connect`,
  ],
];

export interface Loosened {
  readonly reach: Reach;
  readonly site?: Line;
}

/** Returns a function that tells what a removed line, which stood at `place`, sets loose. */
export function removalReader(
  file: File,
  sites: ReadonlyMap<Line, Site>,
  aim: Aim,
): (removed: Line, place: Line) => Loosened | undefined {
  const { lines, names } = file;
  const acting = [...sites].filter(([, { reach }]) => acts(reach)).map(([line]) => line);
  const lastIn = new Map(acting.map((line) => [names.scopeOf(line), line]));
  const texts = lines.map((line) => line.text);
  const kept = new Set(
    ISOLATION.filter(([, sign]) => texts.some((text) => sign.test(text))).map(([, sign]) => sign),
  );
  const present = new Set(texts.map((text) => text.trim()));
  const modules = new Set(texts.map((text) => MODULE.exec(text)?.[0]));
  const importedFromElsewhere = ({ text, code }: Line): string[] => {
    const module = MODULE.exec(text)?.[0];
    return module === undefined || modules.has(module) ? [] : namesIn(code);
  };
  return (removed, place) => {
    const isGone = !present.has(removed.text.trim());
    const later = lastIn.get(names.scopeOf(place));
    const site =
      (GUARD.test(removed.code) && later && later.index >= place.index - NEARBY ? later : undefined) ??
      (isGone && RESTRAINT.test(removed.code) ? (later ?? acting[0]) : undefined) ??
      [...definedBy(removed), ...importedFromElsewhere(removed)]
        .map((name) => aim.keys.get(names.keyOf(name, place)))
        .find(Boolean) ??
      lines
        .slice(Math.max(0, place.index - 1), place.index + 1)
        .map((line) => isGone && aim.lines.get(line))
        .find(Boolean);
    if (site) return { reach: sites.get(site)?.reach ?? "runs", site };
    const isSameVariable = place.code.split("=", 1).join() === removed.code.split("=", 1).join();
    if (isSameVariable && MAKES_TEMPORARY.test(removed.text) && !MAKES_TEMPORARY.test(place.text))
      return { reach: "outside" };
    const lost = ISOLATION.find(([, sign]) => !kept.has(sign) && sign.test(removed.text));
    return lost && { reach: lost[0] };
  };
}
