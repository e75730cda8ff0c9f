// What the judge would be shown for the escalations of recorded runs.
import type { SessionEntry } from "@oh-my-pi/pi-coding-agent";
import { evidenceOf } from "../../src/bus/judge-evidence.ts";
import { Configuration } from "../../src/config/configuration.ts";
import type { Triage } from "../../src/gate/ports.ts";
import { Conversations } from "../../src/host/conversation.ts";
import { requiredIn, scopeOf } from "../../src/undo/scope.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { transcriptOf } from "../../workers/judge/transcript.ts";
import { GitHistory } from "../replay/git-history.ts";
import type { Project } from "../replay/projects.ts";
import { replay } from "../replay/replay.ts";
import type { Run, Step } from "../replay/runs.ts";

export interface Escalation {
  /** The run, and the call's place in it. */
  readonly call: string;
  readonly transcript: string;
}

/** Those that the person let run. */
export async function* escalationsOf(
  run: Run,
  project: Project,
  home: string,
  triage: Triage,
): AsyncGenerator<Escalation> {
  const history = new GitHistory(project, run);
  const conversations = new Conversations();
  const sessionAt = sessionsOf(run);
  const configuration = new Configuration({ home, agentDir: `${home}/.omp/agent`, project: project.root });
  for await (const { step, assessment } of replay(run, project, home, triage)) {
    if ("rejected" in step && step.rejected) continue;
    if (!assessment.ruling) {
      const { call } = assessment.action;
      const index = run.steps.indexOf(step);
      const session = sessionAt(index - 1);
      const request = { call, conversation: () => conversations.of(session, session) };
      const kept = requiredIn(await scopeOf(assessment.action, new Workspace({ home, temp: "/tmp" })));
      const transcript = transcriptOf(
        await evidenceOf(request, { ...assessment, kept }, configuration.settings(call.cwd)),
      );
      if (transcript) yield { call: `${run.id}#${index}`, transcript };
    }
    history.follow(assessment.action);
  }
}

/** The run as omp's session would hold it, up to and with each step. */
function sessionsOf({ steps }: Run): (step: number) => Parameters<Conversations["of"]>[1] {
  const entries = new Map<string, SessionEntry>();
  let parentId: string | null = null;
  const leaves = steps.map((step) => {
    for (const message of messagesOf(step)) {
      const id = `${entries.size}`;
      entries.set(id, { type: "message", id, parentId, timestamp: "", message } as SessionEntry);
      parentId = id;
    }
    return entries.get(parentId ?? "");
  });
  return (step) => ({ getLeafEntry: () => leaves[step], getEntry: (id) => entries.get(id) });
}

function messagesOf(step: Step): object[] {
  if (!("person" in step))
    return [{ role: "assistant", content: [{ type: "toolCall", name: step.tool, arguments: step.input }] }];
  return [
    { role: "assistant", content: [{ type: "text", text: step.after }] },
    { role: "user", attribution: "user", content: step.person },
  ];
}
