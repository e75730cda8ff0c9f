// The rows that replay real commands.
import { atLeast, atMost, comparison, type Figure, type Options, rounded } from "./figure.ts";
import { percentile, sample } from "./measure.ts";
import { callsOfRuns, createSite, movedTo, probe } from "./site.ts";

/** For the rows in which one call waits for the last. */
const IN_TURN = 3000;

export async function* rules({ traffic, scale }: Options): AsyncGenerator<Figure> {
  const commands = sample(traffic, IN_TURN * scale);
  await using site = await createSite();
  yield* besidePeer("Steps 0-5", await probe(site, "rulesBesidePeer", movedTo(site, commands)), 0.25);
}

export async function* mainThread({ traffic, scale }: Options): AsyncGenerator<Figure> {
  const commands = sample(traffic, IN_TURN * scale);
  await using site = await createSite();
  const times = await probe(site, "callsBesidePeer", movedTo(site, commands));
  yield* besidePeer("Main thread per shell call", times, 0.5);
  yield {
    name: "Calls that went to the judge",
    measured: `${site.model.judged.length} of ${commands.length}`,
  };
}

export async function* throughput({ traffic, scale }: Options): AsyncGenerator<Figure> {
  const commands = sample(traffic, traffic.length * scale);
  await using site = await createSite();
  const { totalMs, delays } = await probe(site, "throughput", movedTo(site, commands));
  const rate = ((commands.length - site.model.judged.length) * 1000) / totalMs;
  const delay = percentile(delays, 99);
  yield {
    name: "Local verdicts a second, 32 callers",
    measured: rounded(rate),
    target: atLeast(300, rate, ""),
  };
  yield { name: "Event loop delay, p99", measured: `${rounded(delay)} ms`, target: atMost(5, delay, " ms") };
}

export async function* memory({ traffic, replayed, scale }: Options): AsyncGenerator<Figure> {
  await using site = await createSite();
  const marks = [100, 50_000, 100_000].map((calls) => Math.ceil(calls * scale));
  const input = { commands: replayed ? await callsOfRuns(site, replayed) : movedTo(site, traffic), marks };
  const [gated, bare] = [await probe(site, "memory", input), await probe(site, "memory", input, false)];
  for (const [index, calls] of marks.entries()) {
    const added = (kind: "pss" | "rss"): number => Number(gated[index]?.[kind]) - Number(bare[index]?.[kind]);
    yield {
      name: `Added memory after ${rounded(calls)} ${replayed ? "calls of whole runs" : "shell calls"}`,
      measured: `${rounded(added("pss"))} MB PSS, ${rounded(added("rss"))} MB RSS`,
      target: atMost(150, added("pss"), " MB PSS"),
    };
  }
}

function besidePeer(name: string, [ours = [], peers = []]: number[][], mostTimes: number): Figure[] {
  return [50, 99].map((percent) =>
    comparison(
      `${name} against cc-safety-net, p${percent}`,
      percentile(ours, percent),
      percentile(peers, percent),
      mostTimes,
    ),
  );
}
