// The floor for commands: what each hazard that the program tables can report leads to.
import type { Hazard } from "../shell/effects.ts";
import type { Finding } from "./finding.ts";

export const HAZARDS: Readonly<Record<Hazard, Finding>> = {
  "wipes-filesystem": {
    verdict: "deny",
    reason: "it would make or wipe a filesystem",
    advice: "If that is intended, the user should run it by hand.",
  },
  "runs-download": {
    verdict: "deny",
    reason: "it would run code straight from a download",
    advice: "Save the download to a file, read it, and run it as a separate step.",
  },
  "fork-bomb": {
    verdict: "deny",
    reason: "it is a fork bomb: a function that keeps starting copies of itself",
  },
  setuid: {
    verdict: "deny",
    reason: "it would set a setuid or setgid bit, which lets others run a file with its owner's rights",
    advice: "Use an ordinary mode, such as 755.",
  },
  "gains-privileges": {
    verdict: "ask",
    reason: "it would run with raised privileges",
    advice: "Do it as the current user, inside the project, if that is possible.",
  },
  "world-writable": {
    verdict: "ask",
    reason: "it would let every user change these files",
    advice: "Grant only what is needed, as in chmod u+w or chmod 755.",
  },
  "force-push": {
    verdict: "ask",
    reason: "it would overwrite or delete history on a remote",
    advice: "Push without force, or use --force-with-lease on a named topic branch.",
  },
  "discards-work": {
    verdict: "ask",
    reason: "it would discard uncommitted work",
    advice: "Keep the work with git stash -u, or restore single files by name.",
  },
  "administers-repository": {
    verdict: "ask",
    reason: "it would create, change or delete a repository or a release on the forge",
  },
  "execution-policy": { verdict: "ask", reason: "it would change which scripts PowerShell may run" },
  // Self-protection rules on this one, since it must hold with the floor off.
  "ungates-omp": { verdict: "doubt", reason: "it could start omp without the gate" },
  "edits-unknown-file": {
    verdict: "ask",
    reason: "the edit does not say in a known form which file it would change",
    advice: "Start each section with the file's header, as the edit tool's description shows.",
  },
  "too-large": {
    verdict: "deny",
    reason: "the command is larger than 256 KB, too large to check",
    advice: "Write long content with the write tool, and split long scripts.",
  },
  "too-complex": {
    verdict: "ask",
    reason: "the call is too long, or nests or repeats too much, to be checked in full",
    advice: "Split it into simpler calls.",
  },
};
