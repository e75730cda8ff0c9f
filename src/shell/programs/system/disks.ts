import type { Invocation, Program, ProgramTable } from "../../program.ts";
import { INERT, raising, reaches, reachesExcept } from "../entries.ts";
import { reportsOnly } from "./administration.ts";

const STORAGE = "changes disks or filesystems";
const WIPES: Program = { does: raising("wipes-filesystem") };
const FILESYSTEMS = "ext2 ext3 ext4 xfs btrfs vfat fat msdos exfat ntfs f2fs minix bcachefs".split(" ");

/** It wipes a disk when its arguments, joined by spaces, match `wiping`, and only reports when they match `query`. */
function partitioner(wiping: RegExp, query: RegExp): Program {
  return {
    syntax: "raw",
    does(run: Invocation): void {
      const line = run.args.join(" ");
      if (wiping.test(line)) run.hazard("wipes-filesystem");
      else if (!query.test(line)) run.reaches(STORAGE);
    },
  };
}

export const DISKS: ProgramTable = {
  [FILESYSTEMS.map((type) => `mkfs.${type}`).join(" ")]: WIPES,
  "mkfs mke2fs mkdosfs mkntfs mkswap newfs newfs_apfs newfs_hfs newfs_msdos blkdiscard nwipe": WIPES,
  wipefs: partitioner(/(^| )(-[a-z]*[ao]|--all|--offset)/, /^[^-]*$/),
  "fdisk sfdisk gdisk sgdisk cfdisk": partitioner(
    /(^| )(-[Zzo]|--zap(-all)?|--clear|--delete)( |$)/,
    /^(-l|--list)( \/\S+)*$/,
  ),
  parted: partitioner(/\b(mklabel|mktable|mkfs|rm)\b/, /^(-l|--list|\/\S+ print)$/),
  diskutil: partitioner(
    /\b(erase\w+|(zero|random|partition)Disk|secureErase|reformat|delete(Container|Volume))\b/i,
    /^(apfs )?(list|info)\b/,
  ),
  cryptsetup: partitioner(/\b(luksFormat|luksErase|erase)\b/, /^(status|isLuks) /),
  nvme: partitioner(/^(format|sanitize)\b/, /^(list|smart-log|id-ctrl)\b/),
  hdparm: partitioner(/--security-erase|--trim-sector/, /^-[iI] \S+$/),
  badblocks: partitioner(/(^| )-[a-z]*w/, /^--help$/),
  "zfs zpool": reachesExcept("list status get iostat history version", STORAGE),
  mount: reportsOnly(/^(-l|-t \S+)?$/, STORAGE),
  "umount swapon swapoff losetup fsck e2fsck tune2fs resize2fs xfs_repair debugfs mdadm dmsetup btrfs mknod hdiutil":
    reaches(STORAGE),
  "lvcreate lvremove lvreduce lvresize lvextend vgcreate vgremove vgreduce pvcreate pvremove":
    reaches(STORAGE),
  "lsblk blkid findmnt lvs vgs pvs lvdisplay vgdisplay pvdisplay": INERT,
};
