import { afterEach, expect, setSystemTime, test } from "bun:test";
import * as tui from "@oh-my-pi/pi-tui";
import { Keyboard, REACTION_MS } from "../../src/host/terminal/keyboard.ts";

function listening() {
  const ui = {
    onTerminalInput(handler) {
      ui.press = handler;
      return () => {};
    },
  };
  const keyboard = new Keyboard(ui, tui);
  keyboard.listen();
  return { keyboard, press: ui.press };
}

test.each(["j", "k", "3", "\x1b[106u"])("while a dialog is open, %j is no key to a selector", (key) => {
  const { keyboard, press } = listening();
  expect(press(key)).toBeUndefined();
  keyboard.shield();
  const { data } = press(key);
  expect([tui.matchesKey(data, "j"), tui.matchesKey(data, "k"), tui.extractPrintableText(data)]).toEqual([
    false,
    false,
    undefined,
  ]);
});

test.each(["\x1b[B", "\r", "\x1b"])("%j still works a dialog", (key) => {
  const { keyboard, press } = listening();
  keyboard.shield();
  expect(press(key)).toBeUndefined();
});

const [DOWN, ENTER, ESCAPE, PAUSE] = ["\x1b[B", "\r", "\x1b", "pause"];
afterEach(() => setSystemTime());

test.each([
  ["arrows and Enter, after time to react", [PAUSE, DOWN, DOWN, ENTER], true],
  ["keys that were already on their way", [DOWN, DOWN, PAUSE, ENTER], false],
  ["a slash command picked from its popup", [PAUSE, "/", DOWN, DOWN, ENTER], false],
  ["a draft that is moved about in and corrected", [PAUSE, DOWN, DOWN, "\x7f", PAUSE, ENTER], false],
  ["a paste", [PAUSE, DOWN, DOWN, "\x1b[200~text\x1b[201~", ENTER], false],
  ["keys that run on from a prompt ahead of the dialog", [PAUSE, ESCAPE, DOWN, DOWN, ENTER], false],
  ["a second try", [PAUSE, "y", ENTER, PAUSE, DOWN, DOWN, ENTER], true],
])("%s: %j is deliberate: %p", (_name, keys, isDeliberate) => {
  const { keyboard, press } = listening();
  setSystemTime(new Date());
  keyboard.shield();
  for (const key of keys) {
    if (key === PAUSE) setSystemTime(new Date(Date.now() + REACTION_MS));
    else press(key);
  }
  expect(keyboard.isDeliberate).toBe(isDeliberate);
});

test("a dialog waits while the person types, until they send it", async () => {
  const { keyboard, press } = listening();
  press("h");
  const idle = keyboard.idle(new AbortController().signal);
  expect(Bun.peek.status(idle)).toBe("pending");
  press("\r");
  expect(Bun.peek.status(keyboard.idle(new AbortController().signal))).toBe("fulfilled");
  await idle;
});
