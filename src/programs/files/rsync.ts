import { notUnderstood, raising, reaching } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { isRemotePath } from "../network/address.ts";
import { copiesAll, transfers } from "./copy.ts";
import { checksMode } from "./permissions.ts";

export const RSYNC: ProgramTable = {
  rsync: {
    switches:
      "-acghilmoprtuvzAHPX --partial --update --ignore-existing --compress --archive --checksum --progress --stats --delete --itemize-changes --delay-updates",
    // Every option with a value is listed, or that value could pass for the destination.
    options: {
      "-e --rsh": "shell",
      "--exclude --include -f --filter --max-size --min-size --max-delete --max-alloc --suffix": "value",
      "--info --debug --stderr --out-format --log-format --log-file-format --outbuf --iconv": "value",
      "--port --address --sockopts --timeout --contimeout --bwlimit --protocol --rsync-path": "value",
      "-B --block-size -@ --modify-window --stop-after --stop-at --time-limit --skip-compress": "value",
      "--checksum-choice --cc --checksum-seed --compress-choice --zc --compress-level --zl": "value",
      "--exclude-from --include-from --password-file --link-dest --compare-dest --copy-dest": "use",
      "--early-input": "read",
      "--log-file --backup-dir --write-batch --only-write-batch -T --temp-dir --partial-dir": "write",
      "--chmod": checksMode,
      "--chown --usermap --groupmap": reaching("changes who owns a file"),
      "--copy-as": raising("gains-privileges"),
      "--files-from --read-batch": notUnderstood("takes its list of files from a file"),
    },
    does: rsync,
  },
};

function rsync(run: Invocation): void {
  const destination = run.operands.at(-1) ?? ".";
  const sources = run.operands.slice(0, -1).filter((operand) => !isRemotePath(operand));
  const recursive = run.has("-r -a -d --recursive --archive --dirs --old-dirs --old-d");
  // An include that comes first overrides an exclude.
  const search = { exclude: run.has("--include -f --filter") ? [] : run.values("--exclude") };
  const isTrial = run.has("-n --dry-run --list-only") && !run.has("--no-n --no-dry-run");
  if (run.operands.some(isRemotePath)) run.reaches("copies files to or from another machine");
  if (isTrial || run.operands.length < 2) return;

  if (run.has("--remove-source-files --remove-sent-files")) {
    for (const source of sources) run.touches("delete", source, { recursive });
  }
  if (isRemotePath(destination)) {
    for (const source of sources) run.touches("read", source, { recursive, search });
    return;
  }
  // A trailing slash means the directory's contents.
  const operands = [...sources.map((source) => source.replace(/\/$/, "/.")), destination];
  if (sources.length > 0) copiesAll(run, recursive, operands, search);
  else run.touches("write", destination, { recursive });
  if (!run.args.some((arg) => /^--del(ete|$)/.test(arg))) return;
  for (const { target } of transfers(run, operands)) run.touches("delete", target, { recursive: true });
}
