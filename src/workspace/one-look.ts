// Reading a call asks the disk the same things many times. Within one uninterrupted step, each is asked once.

type Question = (subject: string) => unknown;

/** Unset outside a step, so that no answer outlives it. */
let answers: Map<Question, Map<string, unknown>> | undefined;

/** `step` must not be asynchronous. */
export function inOneLook<Result>(step: () => Result): Result {
  const outer = answers;
  answers ??= new Map();
  try {
    return step();
  } finally {
    answers = outer;
  }
}

export function oncePerLook<Answer>(ask: (subject: string) => Answer): (subject: string) => Answer {
  return (subject) => {
    if (!answers) return ask(subject);
    let known = answers.get(ask) as Map<string, Answer> | undefined;
    if (!known) {
      known = new Map();
      answers.set(ask, known);
    }
    if (!known.has(subject)) known.set(subject, ask(subject));
    return known.get(subject) as Answer;
  };
}
