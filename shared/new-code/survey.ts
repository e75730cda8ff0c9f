// Which files of a project hold new code, and what each is to be compared with.
import { join, relative } from "node:path";
import { outputRoot } from "../build-output.ts";
import { type Listing, recentListing } from "../changed-files.ts";
import { isCode } from "../reach/files.ts";
import { Recent } from "../recent.ts";
import { CLOCK_LAG_MS } from "../stamp.ts";
import { entryAt } from "../stat.ts";
import { type Debt, debtsBetween } from "./commits.ts";
import { ignoredSource } from "./ignored.ts";
import type { Place, Question } from "./protocol.ts";
import type { Comparison } from "./reader.ts";
import type { Records, Watch } from "./records.ts";
import { tipsAt } from "./tips.ts";
import { versionsIn } from "./versions.ts";

const recentDebts = new Recent<Debt[]>();

/** What a watched call has done so far. */
export interface Results {
  readonly debts: readonly Debt[];
  readonly written: readonly string[];
}

export interface Survey {
  readonly files: readonly Comparison[];
  readonly debts: readonly Debt[];
  /** Files that agents wrote and that git now keeps track of. */
  readonly tracked: readonly string[];
}

/** Throws when that cannot be told. */
export async function survey(question: Question, records: Records): Promise<Survey> {
  const { place, since } = question;
  const { root, repository } = place;
  // Before the other records, into which a watch's results go when it ends.
  const watches = records.watches(repository);
  const [listing, open] = await Promise.all([
    recentListing([root], false, since),
    Promise.all(watches.map((watch) => resultsOf(watch, since))),
    // The call's own watch will need them.
    tipsIn(place, since),
  ]);
  if (!listing.complete) throw new Error(`${root} holds too many files to list`);
  if (isCheckout(root) && !(root in listing.heads))
    throw new Error(`git could not list the changes in ${root}`);

  const changed = [...listing.files].flatMap(([path, base]) =>
    isCode(relative(root, path)) && checkoutOf(path, listing) ? { path, base } : [],
  );
  const onRecord = [...records.written(root), ...open.flatMap((results) => results.written)];
  const written = [...new Set(onRecord.flatMap((path) => filesAt(path, listing)))].filter(
    (path) => path.startsWith(`${root}/`) && !(listing.files.has(path) && checkoutOf(path, listing)),
  );
  const tracked = await trackedAmong(written.filter(entryAt), listing);
  const untracked = new Set([...written, ...(await ignoredSource(question, listing))]);
  const debts = [...records.debts(repository), ...open.flatMap((results) => results.debts)];
  const files = [
    ...changed,
    ...[...untracked].flatMap((path) => (tracked.has(path) ? [] : { path })),
    ...comparisonsFor(debts, root, listing),
  ];
  return {
    files: files.map((file) => ({ ...file, name: relative(root, file.path) })),
    debts,
    tracked: [...tracked],
  };
}

export async function resultsOf(watch: Watch, since: number): Promise<Results> {
  const { root, checkouts } = watch.place;
  const debts = checkouts.filter(isCheckout).map(async (checkout) => {
    const [before, now] = [watch.tips[checkout], await tipsAt(checkout, since)];
    const key = String(Bun.hash(JSON.stringify([root, checkout, before ?? watch.since, now])));
    // A call that runs for long is looked at again and again.
    return recentDebts.get(key, watch.since, () =>
      debtsBetween({ root, checkout, since: watch.since }, before, now),
    );
  });
  const [found, written] = await Promise.all([Promise.all(debts), writtenOutsideGit(watch, since)]);
  return { debts: found.flat(), written };
}

/** By checkout. They are undefined where git has none to show. */
export async function tipsIn({ checkouts }: Place, since: number): Promise<Watch["tips"]> {
  const entries = checkouts
    .filter(isCheckout)
    .map(async (checkout) => [checkout, await tipsAt(checkout, since).catch(() => undefined)] as const);
  return Object.fromEntries(await Promise.all(entries));
}

export function isCheckout(directory: string): boolean {
  return entryAt(join(directory, ".git")) !== undefined;
}

async function writtenOutsideGit(
  { place: { root }, since: begunAt }: Watch,
  since: number,
): Promise<string[]> {
  if (isCheckout(root)) return [];
  const listing = await recentListing([root], false, since);
  return [...listing.files.keys()].filter((path) => {
    const name = relative(root, path);
    const mayBeSource = isCode(name) && !outputRoot(name) && !checkoutOf(path, listing);
    return mayBeSource && (entryAt(path)?.ctimeMs ?? 0) >= begunAt - CLOCK_LAG_MS;
  });
}

/** A directory that an agent has moved or copied stands for the files that are listed beneath it. */
function filesAt(path: string, { files }: Listing): string[] {
  return entryAt(path)?.isDirectory()
    ? [...files.keys()].filter((file) => file.startsWith(`${path}/`))
    : [path];
}

async function trackedAmong(paths: readonly string[], listing: Listing): Promise<Set<string>> {
  const tracked = new Set<string>();
  for (const [checkout, group] of Map.groupBy(paths, (path) => checkoutOf(path, listing))) {
    if (!checkout || !listing.heads[checkout]) continue;
    const objectOf = (path: string): string => `${listing.heads[checkout]}:${relative(checkout, path)}`;
    const versions = await versionsIn(checkout, group.map(objectOf));
    for (const path of group) if (versions.has(objectOf(path))) tracked.add(path);
  }
  return tracked;
}

/** A debt counts in whichever checkout, and on whichever branch, the file has its line. */
function comparisonsFor(debts: readonly Debt[], root: string, listing: Listing): Omit<Comparison, "name">[] {
  return [...Map.groupBy(debts, ({ name, base }) => `${base} ${name}`).values()].flatMap((group) => {
    const path = join(root, group[0]?.name ?? "");
    const [blob, checkout] = [group[0]?.base, checkoutOf(path, listing)];
    const base = blob && checkout ? { root: checkout, blob } : undefined;
    return { path, base, marks: new Set(group.map(({ mark }) => mark)) };
  });
}

/** The innermost repository that holds the path. */
function checkoutOf(path: string, { heads }: Listing): string | undefined {
  return Object.keys(heads)
    .filter((root) => path.startsWith(`${root}/`))
    .sort()
    .at(-1);
}
