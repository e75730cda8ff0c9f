// The gate under test, with all that surrounds it. It is put together by the plugin's own code.

import type { Decision } from "../../src/gate/ports.ts";
import { Thread } from "../../src/host/thread.ts";
import { findAgentDir } from "../../src/omp/locations.ts";
import { workerFaults } from "../harness/worker-faults.ts";
import { Cases } from "./cases.ts";
import { AskOrder } from "./checks/asks.ts";
import { Records } from "./checks/records.ts";
import { Person } from "./person.ts";
import { PATIENCE_MS, type Plan } from "./plan.ts";
import { Provider } from "./provider.ts";
import { Random } from "./random.ts";
import { Report } from "./report.ts";
import { type StandInAgent, standIn } from "./stand-in.ts";
import { wrap } from "./wrap.ts";

export class Rig {
  readonly plan: Plan;
  readonly agentDir = findAgentDir();
  readonly report = new Report();
  readonly cases = new Cases();
  readonly workers = workerFaults();
  readonly asks = new AskOrder(this.cases, this.report);
  readonly records = new Records(this.agentDir, this.report);
  readonly person = new Person(this.cases, (subject) => this.asks.opened(subject, this.person.openDialogs));
  readonly provider: Provider;
  readonly startAgent: (name: string) => StandInAgent;
  readonly main: StandInAgent;
  /** In the order in which they were made. */
  readonly decisions: Decision[] = [];

  constructor(plan: Plan) {
    this.plan = plan;
    wrap(Thread, "record", (record, decision) => {
      this.decisions.push(decision);
      this.cases.namedIn(decision.request.toolCallId)?.decisions.push(decision);
      record(decision);
    });
    this.provider = new Provider(this.cases, this.random("provider"));
    const { agentDir, provider, person } = this;
    this.startAgent = standIn({ agentDir, judgeUrl: provider.server.url, dialogs: person.dialogs });
    this.main = this.startAgent("Main");
  }

  random(label: string): Random {
    return new Random(this.plan.seed, label);
  }

  status(): Promise<string> {
    return this.main.smartApprove("status");
  }

  /** Waits for what must come of a fault, or of its end. Throws if it never comes, since the next fault needs it. */
  async expect(what: string, probe: () => unknown): Promise<void> {
    const otherwise = (): string => `waited in vain until ${what}`;
    if (!(await this.report.eventually("recovery", probe, otherwise, PATIENCE_MS)))
      throw new Error(`${otherwise()}. The status:\n${await this.status()}`);
  }

  expectStatus(text: RegExp): Promise<void> {
    return this.expect(`the status matched ${text}`, async () => text.test(await this.status()));
  }

  /** Only a call that is made from now on counts. */
  expectDecision(what: string, matches: (decision: Decision) => unknown): Promise<void> {
    const [since, earlier] = [this.decisions.length, this.cases.size];
    const isNew = ({ request }: Decision): boolean =>
      (this.cases.namedIn(request.toolCallId)?.order ?? 0) >= earlier;
    return this.expect(what, () => this.decisions.slice(since).filter(isNew).some(matches));
  }
}
