// Services, users, schedules, the kernel and the firewall.

import { INERT, raising, reaches, reachesExcept, reportsOnly } from "../language/entries.ts";
import type { ProgramTable } from "../language/program.ts";

const SERVICES = "changes the system's services";
const SETTINGS = "changes the system's settings";
const FIREWALL = "changes the firewall";
const NETWORK = "changes the network's settings";

export const ADMINISTRATION: ProgramTable = {
  systemctl: reachesExcept(
    "status is-active is-enabled is-failed is-system-running get-default list-units list-unit-files list-timers list-sockets list-jobs list-dependencies",
    SERVICES,
    {
      switches: "-alq --user --failed",
      options: { "-t --type --state -p --property -n --lines": "value" },
    },
  ),
  "service rc-service": reportsOnly(/^(--status-all|\S+ status)$/, SERVICES),
  "supervisorctl sv initctl rc-update": reachesExcept("status list show", SERVICES),
  "update-rc.d chkconfig": reaches(SERVICES),
  journalctl: {
    switches: "-abefklnqrx --boot --follow --lines --reverse --user --system --utc --disk-usage --list-boots",
    options: { "-u --unit --user-unit -t --identifier -p --priority -o --output -g --grep -S -U": "value" },
  },
  dmesg: { switches: "-HkLtTwx --ctime", options: { "-F --file": "read", "-l --level": "value" } },
  "hostnamectl timedatectl localectl loginctl resolvectl networkctl": reachesExcept(
    "status show list list-sessions list-users list-timezones list-locales",
    SETTINGS,
  ),
  machinectl: reachesExcept("status show list", SETTINGS, {
    subcommands: { "shell login": { does: raising("gains-privileges") } },
  }),
  "shutdown reboot halt poweroff init telinit kexec rtcwake": reaches("stops or restarts the machine"),
  "useradd userdel usermod adduser deluser groupadd groupdel groupmod addgroup delgroup gpasswd passwd chpasswd chage chsh chfn visudo vipw systemd-sysusers":
    reaches("changes user accounts"),
  getent: reportsOnly(
    /^(passwd|group|services|protocols|hosts localhost)( |$)/,
    "looks up secrets or other machines",
  ),
  crontab: reportsOnly(/^-l$/, "changes what runs on a schedule"),
  "at batch": {
    options: { "-f": (run, path) => run.runsFile(path, "shell") },
    does(run) {
      run.reaches("schedules a command");
      if (run.stdin !== undefined) run.startsShell(run.stdin);
    },
  },
  "atrm anacron": reaches("changes what runs on a schedule"),
  sysctl: reportsOnly(/^(-[anNbed]+( |$))*[\w. ]*$/, "changes the kernel's settings"),
  "modprobe insmod rmmod depmod dkms kextload kextunload": reaches("changes the kernel's modules"),
  "setenforce setsebool semanage aa-disable aa-complain auditctl": reaches("changes the system's defences"),
  "update-alternatives update-grub grub-install efibootmgr update-initramfs update-ca-certificates ldconfig hwclock logrotate paccache fmtutil mktexfmt n":
    reaches(SETTINGS),
  "gsettings dconf": reachesExcept("get read list list-keys list-schemas", SETTINGS),
  hostname: reportsOnly(/^(-[fsdiIaA]|--(fqdn|short))?$/, "renames the machine"),
  "iptables ip6tables": reportsOnly(/^((-t \w+|-[nvLS]+|--list|--line-numbers|[A-Z]+)( |$))+$/, FIREWALL),
  "nft ufw": reportsOnly(/^(list|status)\b[\w ]*$/, FIREWALL),
  "firewall-cmd": reportsOnly(/^(--(state|list-[a-z-]+|get-[a-z-]+|zone=\w+)( |$))+$/, FIREWALL),
  "iptables-restore pfctl ipset fail2ban-client": reaches(FIREWALL),
  ip: reportsOnly(
    /^(-(4|6|br|brief|s|o|j|c) )*(a|addr|address|r|route|l|link|n|neigh|rule)( (show|list|get)\b.*)?$/,
    NETWORK,
  ),
  ifconfig: reportsOnly(/^\S*$/, NETWORK),
  "route arp": reportsOnly(/^(-[an]+)?( get \S+)?$/, NETWORK),
  "ifup ifdown iw iwconfig nmcli ethtool tc brctl rfkill dhclient pppd dnsmasq": reaches(NETWORK),
  ss: { switches: "-aeilmnoprstuwxH --tcp --udp --listening", options: { "-D --diag": "write" } },
  "netstat lscpu lsmem lsusb lspci lsmod modinfo lsb_release getenforce sestatus atq": INERT,
  "wall write logger notify-send systemd-cat": reaches("sends a message beyond the project", {
    operands: "text",
  }),
};
