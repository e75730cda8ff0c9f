// The part of worker-faults.ts that runs inside the worker.
export {};

declare const self: Worker;

let fatalMethod: string | undefined;
let fatalCall: string | undefined;

self.addEventListener("message", ({ data: message }) => {
  // With shorter sleeps the loop is soon optimised, and Bun can then no longer end the thread.
  while (message.fault === "freeze") Bun.sleepSync(100);
  if (message.fault === "die") fatalMethod = message.method;
  if (fatalMethod && message.data?.argumentList?.[0]?.value === fatalMethod) fatalCall ??= message.data.id;
});

const post = self.postMessage.bind(self);
self.postMessage = (message: { data?: { id?: string } }): void =>
  fatalCall && message.data?.id === fatalCall ? process.exit(1) : post(message);
