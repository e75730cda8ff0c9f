// The setters that choose the judge, checked against the models that the person is logged in to.
import { JUDGE_WORDS, type Reply, warning } from "../../config/setters.ts";
import { lines } from "../../ui/format.ts";
import type { Thread } from "../thread.ts";
import { judgeOf, type SlashCommand } from "./slash-command.ts";

const MODELS_NAMED = 6;

/** `/verdict-judge`: it offers the models, and saves only one that can judge, under its full name. */
export function choosingModel(setter: SlashCommand): SlashCommand {
  return {
    ...setter,
    complete: (typed, thread) => [
      ...thread.models.names().filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase())),
      ...setter.complete(typed, thread),
    ],
    async run(argument, thread) {
      const word = argument.toLowerCase();
      const spec = !word || JUDGE_WORDS.includes(word) ? word : thread.models.fullName(argument);
      if (spec !== undefined) return withJudge(await setter.run(spec, thread), thread);
      const names = thread.models.names();
      return warning(
        lines(
          `${JSON.stringify(argument)} is no chat model that you are logged in to, so nothing changed. Use /login, or one of:`,
          ...names.slice(0, MODELS_NAMED).map((name) => `  /${setter.name} ${name}`),
          names.length > MODELS_NAMED && `For the others, type /${setter.name} and a part of the name.`,
        ),
      );
    },
  };
}

/** A role or a spec may name nothing yet, so the answer says who really judges. */
export function namingJudge(setter: SlashCommand): SlashCommand {
  return {
    ...setter,
    run: async (argument, thread) => withJudge(await setter.run(argument, thread), thread),
  };
}

function withJudge(reply: Reply, thread: Thread): Reply {
  return reply.level === "info"
    ? { ...reply, message: `${reply.message}\nJudge: ${judgeOf(thread)}` }
    : reply;
}
