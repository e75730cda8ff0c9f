// What only a tool call needs, which is most of the gate. loading.ts says when it is loaded.
export { logDecision } from "../bus/audit.ts";
export { decide } from "../gate/pipeline.ts";
export { RememberedAnswers } from "../grants/grants.ts";
export { Tallies } from "../grants/tally.ts";
export { CodeReviews } from "../review/reviews.ts";
export { KeptCalls } from "../undo/kept-calls.ts";
export { AgentShell } from "./shell.ts";
