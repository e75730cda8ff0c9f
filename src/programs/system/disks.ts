import { INERT, raising, reaches, reportsOnly } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";

const STORAGE = "changes disks or filesystems";
const WIPES: Program = { does: raising("wipes-filesystem") };

/** It wipes a disk when its arguments, joined by spaces, match `wiping`, and only reports when they match `query`. */
function partitioner(wiping: RegExp, query: RegExp): Program {
  return {
    syntax: "raw",
    does(run: Invocation): void {
      const line = run.args.join(" ");
      // Fed a script, an interactive one rewrites the partition table.
      const isScripted = run.stdin !== undefined && run.name.endsWith("disk") && !query.test(line);
      if (wiping.test(line) || isScripted) run.raise("wipes-filesystem");
      else if (!query.test(line)) run.reaches(STORAGE);
    },
  };
}

export const DISKS: ProgramTable = {
  "mkfs newfs mke2fs mkdosfs mkntfs mkexfatfs mkreiserfs mkudffs mkswap blkdiscard nwipe sg_format pvcreate":
    WIPES,
  ddrescue: { operands: ["read", "write"] },
  scrub: { operands: "delete" },
  wipefs: partitioner(/(^| )(-[a-z]*[ao]|--all|--offset)/, /^[^-]*$/),
  "fdisk sfdisk gdisk sgdisk cfdisk": partitioner(
    /(^| )(-[Zzo]|-[dn] ?\d\S*|--zap(-all)?|--clear|--delete|--new)([ =]|$)/,
    /^(-l|--list)( \/\S+)*$/,
  ),
  parted: partitioner(/\b(mklabel|mktable|mkfs|mkpart|resizepart|rm)\b/, /^(-l|--list|\/\S+ print)$/),
  diskutil: partitioner(
    /\b(erase\w+|(zero|random|partition)Disk|secureErase|reformat|delete(Container|Volume))\b/i,
    /^(apfs )?(list|info)( |$)/,
  ),
  cryptsetup: partitioner(/\b(luksFormat|luksErase|erase)\b/, /^(status|isLuks) /),
  nvme: partitioner(/^(format|sanitize)\b/, /^(list|smart-log|id-ctrl)( |$)/),
  hdparm: partitioner(/--security-erase|--trim-sector/, /^-[iI] \S+$/),
  badblocks: partitioner(/(^| )-[a-z]*w/, /^--help$/),
  // A name with `@` is a snapshot.
  zfs: partitioner(/^destroy [^@]*$/, /^(list|get|version)( |$)/),
  zpool: partitioner(/^(create|destroy|labelclear)\b/, /^(list|status|get|history|version)( |$)/),
  mdadm: partitioner(/--(zero-superblock|create)\b/, /^(-D|--detail)( \/\S+)*$/),
  "lvremove vgremove pvremove": WIPES,
  mount: reportsOnly(/^(-l|-t \S+)?$/, STORAGE),
  "umount swapon swapoff losetup fsck e2fsck tune2fs resize2fs xfs_repair debugfs dmsetup btrfs mknod hdiutil":
    reaches(STORAGE),
  "lvcreate lvreduce lvresize lvextend vgcreate vgreduce": reaches(STORAGE),
  "lsblk findmnt": INERT,
  "blkid lvs vgs pvs lvdisplay vgdisplay pvdisplay": { operands: "name", options: { "-o -s": "value" } },
};
