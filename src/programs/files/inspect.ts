// Programs that look at files without showing what they hold.
import { TOKEN } from "../../effects/markers.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { printsLines } from "./listings.ts";

export const INSPECTION: ProgramTable = {
  "ls dir vdir": { syntax: "gnu", inert: true, options: { "--ignore --hide": "text" }, does: list },
  "eza exa lsd": { inert: true, options: { "--ignore-glob": "text" }, does: namesOperands },
  tree: {
    switches:
      "-aCdfFghiJlnNpqrstuvxD --du --dirsfirst --filesfirst --matchdirs --gitignore --noreport --prune --filelimit --charset",
    options: { "-o": "write", "-I -P": "text", "-L": "value", "--hintro --houtro --infofile": "read" },
    flags: { "--fromfile": (run) => touchesAll(run, "read") },
    does: namesOperands,
  },
  "du dust": {
    syntax: "gnu",
    inert: true,
    options: { "-d --max-depth --exclude": "value", "--files0-from -X --exclude-from": "read" },
    does: namesOperands,
  },
  // GNU's du on macOS, and elsewhere another program, which can write a report.
  gdu: { switches: "-abchkms", options: { "-d --max-depth": "value" }, does: namesOperands },
  stat: { syntax: "gnu", inert: true, options: { "-c --format --printf": "text" }, operands: "name" },
  "df namei pathchk lsattr getfacl mountpoint": { inert: true, operands: "name" },
  "locate plocate mlocate mdfind": { inert: true, operands: "text" },
  file: {
    switches: "-bhiILkNsz --dereference --brief --mime --mime-type --mime-encoding",
    options: { "-f --files-from -m --magic-file": "read" },
    operands: "probe",
  },
  wc: {
    syntax: "gnu",
    inert: true,
    options: { "--files0-from": "read" },
    operands: "probe",
    does(run) {
      if (run.operands.length === 0) run.prints(`${TOKEN}\n`);
    },
  },
  "md5 md5sum shasum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum cksum sum": {
    syntax: "gnu",
    inert: true,
    options: { "-a --algorithm": "value" },
    operands: "probe",
  },
};

function namesOperands(run: Invocation): void {
  touchesAll(run, "name");
}

function touchesAll(run: Invocation, access: "name" | "read"): void {
  for (const path of run.operands.length > 0 ? run.operands : ["."]) run.touches(access, path);
}

function list(run: Invocation): void {
  namesOperands(run);
  const isBare = run.args.every((arg) => !arg.startsWith("-") || /^-[1dtrS]+$/.test(arg));
  // A directory's entries are printed without their directory, so they name other files.
  const printsOperands = run.has("-d") || run.operands.every((operand) => /\*[^/*]*\.\w+$/.test(operand));
  if (isBare && printsOperands) printsLines(run, run.operands.length > 0 ? run.operands : ["./*"]);
}
