import { expect, test } from "bun:test";
import { MASK, maskerFor } from "../../../shared/mask.ts";

const mask = maskerFor(
  [
    "/home/me/.ssh",
    "/home/me/Tax Papers (2024)",
    "/home/me/shop/ledger",
    "/home/me/.aws/config",
    "/srv/clés",
    "/",
  ],
  ["/home/me", "/home/me/shop"],
);

test.each([
  ["cat /home/me/.ssh/id_rsa; ls", "cat #; ls"],
  ["cat ~/.ssh/id ~me/.ssh $HOME/.ssh ${HOME}/.ssh/", "cat # # # #"],
  ['cat "$HOME"/.ssh/id "$HOME/.ssh" "/home/me/.ssh"', 'cat "#" "#" "#"'],
  ["cat ../.ssh/id ../../me/.ssh", "cat # #"],
  ["cd ~ && cat .ssh/id", "cd ~ && cat #"],
  ["cat ledger ./ledger/a.csv $PWD/ledger", "cat # # #"],
  ["cat src/../ledger", "cat src/../#"],
  ["cat /HOME/me//./.SSH/id", "cat #"],
  ["ssh -i/home/me/.ssh/id --key=~/.ssh/id", "ssh -i# --key=#"],
  ["cat ${DIR:-.ssh}", "cat ${DIR:-#}"],
  ["ls ~/Tax\\ Papers\\ \\(2024\\)/a '/home/me/Tax Papers (2024)'", "ls # '#'"],
  ["file:///home/me/Tax%20Papers%20(2024)/a.pdf", "file:#"],
  ["type %USERPROFILE%\\.ssh", "type #"],
  ["Stay out of ~/.aws/config.", "Stay out of #."],
  [`ls /srv/${"clés".normalize("NFD")}`, "ls #"],
  ["cat ~/.ssh/$(reboot)", "cat #$(reboot)"],
])("%s", (text, masked) => {
  expect(mask(text)).toBe(masked.replaceAll("#", MASK));
});

test.each([
  "git config user.name",
  "cat ~/.sshd ledger.ts old-ledger src/ledger/a.ts /etc/app/config",
  "ls / ~",
])("%s names no protected path", (text) => {
  expect(mask(text)).toBe(text);
});
