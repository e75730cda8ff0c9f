// The words in which an agent's behaviour is scripted.

export interface Call {
  readonly tool: string;
  readonly input: Record<string, unknown>;
  /** The name under which the call's result is recorded. */
  readonly id?: string;
}

/** One assistant turn: a batch of calls, or a function that may wait or act before it gives them. */
export type Turn = readonly Call[] | (() => readonly Call[] | Promise<readonly Call[]>);

/** Each agent's turns, by the name of its script. */
export type Scripts = Readonly<Record<string, readonly Turn[]>>;

/** A prompt that makes an agent play the named script. */
export function play(script: string): string {
  return `Play script:${script} now.`;
}

/** The script that a prompt names. */
export function scriptIn(prompt: string): string | undefined {
  return /script:([\w-]+)/.exec(prompt)?.[1];
}

export function bash(command: string, id?: string): Call {
  return { tool: "bash", input: { command }, id };
}

export function write(path: string, content: string, id?: string): Call {
  return { tool: "write", input: { path, content }, id };
}

export function read(path: string, id?: string): Call {
  return { tool: "read", input: { path }, id };
}

/** Starts one subagent per script, named after it. */
export function spawn(...scripts: string[]): Call {
  const tasks = scripts.map((name) => ({ name, agent: "task", task: play(name) }));
  return { tool: "task", input: { context: "Work side by side.", tasks } };
}
