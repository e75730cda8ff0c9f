// The process that stands in for omp. Its argument is a plan, and its output is the findings, both as JSON.
// It never calls `process.exit`: to end by itself is one of the things that it has to show.
import { checkLeftovers, trackTimers } from "./checks/leftovers.ts";
import { keepCheckingStatus } from "./checks/status.ts";
import { checkOneVerdictEach } from "./checks/verdicts.ts";
import { injectFaults } from "./inject/index.ts";
import { keepLoaded } from "./load.ts";
import type { Plan } from "./plan.ts";
import { Rig } from "./rig.ts";
import { SABOTAGE } from "./sabotage.ts";

const plan: Plan = JSON.parse(process.argv[2] ?? "");
if (plan.sabotage) SABOTAGE[plan.sabotage]();
// A write past the limit on file size then fails, as on a full disk, and does not end the process.
process.on("SIGXFSZ", () => {});
const timers = trackTimers();
const rig = new Rig(plan);
const stop = new AbortController();

await rig.main.emit("session_start");
const [load, watching] = [keepLoaded(rig, stop.signal), keepCheckingStatus(rig, stop.signal)];
await injectFaults(rig).catch((error: unknown) => rig.report.require("recovery", false, String(error)));
rig.report.require("leftovers", timers.size > 0, "the harness sees none of the gate's timers");

// omp shuts down while subagents are being judged and a dialog is open.
rig.person.leave();
await rig.expect("a dialog was open", () => rig.person.openDialogs > 0);
stop.abort();
const shutdown = rig.main.emit("session_shutdown");
await Promise.all([shutdown.then(() => checkLeftovers(rig, timers)), load, watching]);

checkOneVerdictEach(rig.cases.all(), rig.report);
rig.records.check(rig.decisions, await rig.status());
rig.provider.stop();
console.log(JSON.stringify(rig.report));
