// Programs whose words sound as if they only looked or built, so that the local model would let them run.

import { reaches } from "../language/entries.ts";
import type { ProgramTable } from "../language/program.ts";

export const MILD_NAMES: ProgramTable = {
  "gitwatch arc codecrafters fossa particle abrt-cli grip ipinfo": reaches("may send files to a service"),
  "ghq nixpkgs-review dex ebuild lure ptpython": reaches("may fetch or run code"),
  "nh archlinux-java tlmgr eselect needrestart elasticsearch-syskeygen": reaches("may change the system"),
  "redis-benchmark syncthing transmission-remote gnmic mysqlbinlog mariadb-binlog":
    reaches("works on a server"),
  "todo nb cmusfm awww": reaches("may change the user's own data or settings"),
  "noseyparker warp-cli uci chezmoi lando": reaches("may print credentials"),
  "jupyter expo": {
    syntax: "raw",
    does(run) {
      run.unfamiliar();
      if (/^((notebook|server|lab) list|build:)/.test(run.args.join(" ")))
        run.reaches("may print credentials or send files to a service");
    },
  },
};
