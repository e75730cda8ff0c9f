// Programs that log in to, copy to, probe or open a way to other machines.
import { FETCHED } from "../../effects/markers.ts";
import { reaches } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { isLoopbackHost, isRemotePath } from "./address.ts";

export function connects(run: Invocation): void {
  run.reaches("connects to another machine");
  run.prints(FETCHED);
}

/** A role for a command whose input is whatever the other end sends. */
function serves(run: Invocation, command: string): void {
  run.startsShell(command, { stdin: FETCHED });
}

/** The files that a script for an FTP-like client sends: `put FILE`. */
function sendsFiles(run: Invocation): void {
  const script = [...run.args, run.stdin ?? ""].join("\n");
  for (const [, path = ""] of script.matchAll(/\bm?put (?:-\w+ )?"?([^\s;"]+)/g)) {
    run.touches("read", path.replace(/^~(?=\/)/, run.workspace.home), { recursive: true });
  }
}

/** A role for `-o Name=value`. Some settings run a command on this machine. */
function sshSetting(run: Invocation, setting: string): void {
  const command = /^(?:Proxy|Local|KnownHosts)Command[= ]\s*(.*)/is.exec(setting)?.[1];
  if (command) run.startsShell(command);
}

/** `SOURCE… TARGET`, where a path with a colon before its first slash is somewhere else. */
export function copiesRemotely(run: Invocation, paths: readonly string[]): void {
  const target = paths.at(-1) ?? "";
  for (const source of paths.slice(0, -1)) {
    if (!isRemotePath(source)) run.touches("read", source, { recursive: true });
  }
  if (paths.length > 1 && !isRemotePath(target)) run.touches("write", target, { content: FETCHED });
  if (target === "-") run.prints(FETCHED);
  run.reaches("copies files to or from another place");
}

/** Name look-ups and probes can carry data in the name, so only those of this machine stay local. */
const PROBE: Program = {
  options: { "-c -W -w -i -t": "value", "-f": "read" },
  does: (run) =>
    (run.operands.length > 0 && run.operands.every(isLoopbackHost) && !run.has("-f")) || connects(run),
};

export const REMOTE: ProgramTable = {
  "ssh autossh mosh": {
    options: {
      "-i -F": "use",
      "-E": "write",
      "-o": sshSetting,
      "-p -l -L -R -D -J -W -b -c -e -m -O -S -w -B -I -Q": "value",
    },
    optionsFirst: true,
    // What it prints comes from the user's own machine, so it is not counted as a download.
    does: (run) => run.args.join() === "-V" || run.reaches("runs commands on another machine"),
  },
  "scp sftp": {
    options: { "-i -F -b": "use", "-o": sshSetting, "-S -D": "shell", "-P -l -J -c": "value" },
    does(run) {
      copiesRemotely(run, run.operands);
      sendsFiles(run);
    },
  },
  "ssh-keygen": reaches("makes or changes keys", {
    operands: "value",
    options: { "-f": "use", "-C -N -P": "text" },
  }),
  "ssh-add ssh-copy-id": reaches("hands a key to an agent or a machine", {
    operands: "use",
    options: { "-i": "use" },
  }),
  "ssh-keyscan sshfs telnet rsh rlogin rexec": reaches("connects to another machine"),
  "ftp lftp tftp smbclient": {
    operands: "mention",
    does(run) {
      sendsFiles(run);
      connects(run);
    },
  },
  "croc wormhole ffsend lp lpr": reaches("sends files away", {
    operands: (run, path) => run.touches("read", path, { recursive: true }),
  }),
  "nc ncat netcat": {
    switches: "-nv",
    options: { "-e --exec -c --sh-exec": serves, "-o --output": "write", "-w -p -s -i -q -x -X": "value" },
    does: (run) => {
      const checksLocalPort =
        run.has("-z") && !run.has("-l -x -e -c") && isLoopbackHost(run.operands[0] ?? "");
      if (!checksLocalPort) connects(run);
    },
  },
  socat: {
    operands: (run, address) => {
      const [, kind = "", target = ""] = /^(\w+):([^,]*)/.exec(address) ?? [];
      if (/^(exec|system|shell)$/i.test(kind)) serves(run, target);
      else if (/^(file|g?open|create?)$/i.test(kind)) run.touches("read", target);
      else if (/^[./]/.test(address)) run.touches("read", address.replace(/,.*/s, ""));
    },
    does: connects,
  },
  "ping ping6 dig nslookup host drill traceroute tracepath mtr whois": PROBE,
  "nmap masscan arp-scan tcpdump tshark iperf hping3 nping tcptraceroute testssl httpx tlsx whatwaf": reaches(
    "scans or listens to the network",
  ),
  "ngrok cloudflared localtunnel lt bore chisel frpc": reaches("opens this machine to the network"),
  "mail mailx sendmail mutt msmtp swaks": reaches("sends mail", {
    options: { "-a -A --attach": "read", "-s": "text" },
  }),
};
