// Where a message keeps the text that omp sends to a model.

const TEXT_FIELDS = [
  "content",
  "text",
  "command",
  "code",
  "output",
  "summary",
  "shortSummary",
  "files",
  "blocks",
];

export interface TextSlot {
  readonly text: string;
  /** It is what a background job has printed. */
  readonly isJobOutput: boolean;
  set(text: string): void;
}

/** Of messages or session entries. A model's own messages are left out: it wrote them from what it was shown. */
export function* textSlots(messages: readonly object[]): Generator<TextSlot> {
  for (const entry of messages) {
    const message = "message" in entry ? Object(entry.message) : entry;
    if (message.role !== "assistant") yield* slotsIn(message, message.customType === "async-result");
  }
}

function* slotsIn(holder: Record<string, unknown>, isJobOutput: boolean): Generator<TextSlot> {
  for (const name of TEXT_FIELDS) {
    const field = holder[name];
    if (Array.isArray(field)) for (const part of field) yield* slotsIn(Object(part), isJobOutput);
    if (typeof field !== "string") continue;
    const set = (text: string): void => {
      holder[name] = text;
    };
    yield { text: field, isJobOutput, set };
  }
}
