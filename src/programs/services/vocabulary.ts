// The vocabulary that the command lines of clouds, clusters and other services share.
import { wordSet } from "../language/alarming-words.ts";

/** Verbs that only look. What follows one names what is looked at. */
export const LOOKS = wordSet("list ls describe get show view inspect search explain");

/** Words that only look as the verb, but may also name a group of commands: `logs`, but `logs delete`. */
export const REPORTS = wordSet(`
  status info logs log tail events history top stats stat health version whoami diff plan preview validate lint check
  doctor tree du size usage report ping ps help graph metrics`);

/** Verbs that change something. No command is a query if one of these comes before its verb. */
export const CHANGES = wordSet(`
  abandon abort accept ack acknowledge activate add adopt allow annotate append apply approve archive assign associate
  attach authorize backfill ban bind block boot bootstrap build call cancel change clean cleanup clear clone close
  commit compact complete configure connect console consume convert copy cordon cp create cut deactivate deallocate
  decommission del delete demote deny deploy deprecate deregister destroy detach disable disassociate disconnect
  dismiss down downgrade download drain drop dump edit empty enable enqueue erase eval evacuate evict exec execute
  expire export expose extend fail failover fetch fix flush force forget format forward gc generate grant halt
  hibernate import init insert install invalidate invite invoke issue join kick kill label launch leave link load
  lock login logout mark mb merge migrate mirror mkdir modify mount move mute mv new nuke off open overwrite patch
  pause peer pin power poweroff promote provision proxy prune pub publish pull purge push put rb reboot rebuild
  receive recover recreate redeploy redo refresh register reimage reindex reinstall reject release reload remove
  rename renew repair replace replay request rerun rescue reset resize restart restore resume retry revert revoke rm
  rmdir rollback rotate rsync run save scale scp seal seed send set setup sh share shell shutdown sign signal ssh
  start stop submit subscribe suspend swap switch sync tag taint terminate toggle touch transfer trigger trim truncate
  tunnel unbind uncordon undelete undeploy undo uninstall unlink unlock unmount unpause unpublish unregister unseal
  unset untag up update upgrade upload use vacuum wipe write`);

/** Nouns for things whose values are secret, so that even looking at them may print one. */
export const SECRET_NOUNS = wordSet(`
  secret secrets token tokens password passwords passwd credential credentials creds key keys apikey apikeys env envs
  environ variable variables vars config configs configuration settings appsettings kubeconfig connection sas auth
  authorization login parameter parameters userdata private`);
