import { expect, test } from "bun:test";
import * as tui from "@oh-my-pi/pi-tui";
import { Keyboard } from "../../src/host/keyboard.ts";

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
  keyboard.shielded = true;
  const { data } = press(key);
  expect([tui.matchesKey(data, "j"), tui.matchesKey(data, "k"), tui.extractPrintableText(data)]).toEqual([
    false,
    false,
    undefined,
  ]);
});

test.each(["\x1b[B", "\r", "\x1b"])("%j still works a dialog", (key) => {
  const { keyboard, press } = listening();
  keyboard.shielded = true;
  expect(press(key)).toBeUndefined();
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
