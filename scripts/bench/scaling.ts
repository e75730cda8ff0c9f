// The rows that hold a large input against a small one.
import { join } from "node:path";
import { auditDirectory } from "../../shared/store-file.ts";
import type { Sandbox } from "../harness/sandbox.ts";
import { comparison, type Figure, type Options, rounded } from "./figure.ts";
import { median, range, sample, sideBySide, timed, wallClock } from "./measure.ts";
import { createSite, movedTo, probe } from "./site.ts";

/** Ten times the input may cost ten times as much, and a little more for the noise of measuring. */
const LINEAR = 12;
const CONSTANT = 1.2;
const USUAL_PARTS = 5;

const each = (parts: number, part: (index: number) => string): string => range(parts).map(part).join("");

/** Commands of so many parts. */
const SHAPES: Record<string, (parts: number) => string> = {
  chain: (parts) => `${each(parts, (index) => `grep -n name src/file${index}.ts && `)}true`,
  heredoc: (parts) => `cat > notes.md <<END\n${each(parts, (index) => `Line ${index} of $PWD\n`)}END`,
  operands: (parts) => `rm -f${each(parts, (index) => ` build/file${index}.js`)}`,
  variables: (parts) => each(parts, (index) => `name${index}=file${index}; echo "$name${index}"; `),
  redirects: (parts) => each(parts, (index) => `echo done > out${index}.log 2>&1; `),
};

export async function* scaling({ traffic, scale }: Options): AsyncGenerator<Figure> {
  await using site = await createSite();
  const entries = Math.ceil(20_000 * scale);
  const [long = [], short = []] = await probe(site, "transcripts", { entries, rounds: 200 * scale });
  yield comparison(
    `${rounded(entries)} transcript entries, against a tenth`,
    median(long),
    median(short),
    CONSTANT,
  );

  for (const [kind, count] of Object.entries({ rules: 1000 * scale, grants: 10_000 * scale })) {
    await using large = await createSite({ [kind]: count });
    await using small = await createSite({ [kind]: count / 10 });
    const callsIn = (where: Sandbox) => probe(where, "callTimes", movedTo(where, sample(traffic, 300)));
    const [many, few] = [await callsIn(large), await callsIn(small)];
    yield comparison(`${rounded(count)} ${kind}, against a tenth`, median(many), median(few), LINEAR);
  }
}

export async function* size({ scale }: Options): AsyncGenerator<Figure> {
  await using site = await createSite();
  for (const [shape, commandOf] of Object.entries(SHAPES)) {
    const sizes = [1, 10, 100].map((times) => commandOf(times * USUAL_PARTS));
    const times = await probe(
      site,
      "callTimes",
      range(30 * scale).flatMap(() => sizes),
    );
    const [usual = 0, tenfold = 0, hundredfold = 0] = mediansOfEach(sizes.length, times);
    yield comparison(`Command of ${shape}, 10 times the usual against 1`, tenfold, usual, LINEAR);
    yield comparison(`Command of ${shape}, 100 times the usual against 10`, hundredfold, tenfold, LINEAR);
  }
}

/** Large is 1,000 rules, 10,000 grants and 100,000 audit records. Small is a fresh install. */
export async function* controls({ scale }: Options): AsyncGenerator<Figure> {
  await using large = await createSite({ rules: 1000 * scale, grants: 10_000 * scale });
  await using small = await createSite();
  const record = { stage: "judge", tool: "bash", input: { command: "git push" }, verdict: "ask" };
  large.write(
    join(auditDirectory(large.agentDir), "log.jsonl"),
    `${JSON.stringify(record)}\n`.repeat(100_000 * scale),
  );

  const subcommands = ["status", "why", "check git status", "allow make goalN", "grants"];
  const lines = ["/verdict-status", ...subcommands.map((words) => `/smart-approve ${words}`)];
  // Each round's grant is a new one.
  const rounds = range(9 * scale).flatMap((round) => lines.map((line) => line.replace("N", `${round}`)));
  const slashesIn = async (site: Sandbox): Promise<number[]> =>
    mediansOfEach(lines.length, await probe(site, "slashTimes", rounds));
  const [inLarge, inSmall] = [await slashesIn(large), await slashesIn(small)];
  for (const [index, line] of lines.entries()) {
    yield comparison(`${line}, large against small`, Number(inLarge[index]), Number(inSmall[index]));
  }

  for (const args of [["check", "git status"], ["audit"], ["doctor"]]) {
    const runIn =
      ({ plugin, project, env }: Sandbox) =>
      () =>
        timed(wallClock, () =>
          Bun.$`${join(plugin, "src/cli/main.ts")} ${args}`.cwd(project).env(env).nothrow().quiet(),
        );
    const [slow, quick] = await sideBySide(range(5 * scale), runIn(large), runIn(small));
    yield comparison(`omp-verdict ${args[0]}, large against small`, median(slow), median(quick));
  }
}

/** Of times that were taken of so many things in rotation. */
function mediansOfEach(things: number, times: readonly number[]): number[] {
  return range(things).map((thing) => median(times.filter((_, index) => index % things === thing)));
}
