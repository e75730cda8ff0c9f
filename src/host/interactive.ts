// What a thread only needs with a person there. A headless run starts sooner without it.
export { changeDialog } from "../escalation/change-dialog.ts";
export { EscalationQueue } from "../escalation/queue.ts";
export { editorDialogs } from "./editor-dialogs.ts";
export { Screen } from "./terminal/screen.ts";
