// Document, key-value and time-series stores, message brokers and backup tools.

import { soundsSecret } from "../../../shared/secrets/words.ts";
import { wordSet } from "../language/alarming-words.ts";
import { reaches } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { connectsTo, namesDatabase } from "../network/address.ts";
import { service } from "../services/service.ts";

const REDIS_QUERIES = wordSet(`
  ping info dbsize time keys scan type ttl pttl exists get mget strlen hget hmget hgetall hkeys hlen hscan llen lrange
  lindex scard smembers sismember sscan zcard zcount zrange zrevrange zscore xlen xrange xinfo xpending role lastsave`);
const REDIS_GROUP_QUERY =
  /^(slowlog (get|len)|client list|cluster (info|nodes|slots)|memory (usage|stats|doctor)|config get (max|append|save|timeout)[\w-]*$)/;

const REDIS: Program = {
  switches: "-c --raw --tls --csv",
  optionsFirst: true,
  options: {
    "-h": connectsTo,
    "-u": namesDatabase,
    "-p -n -a -s -r -i -d --user --pass --pattern --count": "value",
    "--cacert --cert --key": "use",
  },
  does: (run) => {
    const command = run.operands.join(" ").toLowerCase();
    const isQuery = command
      ? REDIS_QUERIES.has(command.split(" ")[0] ?? "") || REDIS_GROUP_QUERY.test(command)
      : run.has("--scan --bigkeys --memkeys --stat --latency --version");
    if (!isQuery) run.reaches("may change a database");
    else if (soundsSecret(command) || command.includes("session")) run.reaches("may print secrets");
  },
};

const MONGO_QUERIES = wordSet(`
  find findOne count countDocuments estimatedDocumentCount distinct aggregate limit skip sort pretty toArray explain
  stats status serverStatus version getIndexes getCollectionNames getCollection getSiblingDB getName hello
  ObjectId ISODate Date printjson print`);

/** A role for shell code, which passes only as plain calls of reading methods. */
function checksMongoQuery(run: Invocation, code: string): void {
  const calls = [...code.matchAll(/(?<![\w$])([\w$]*)\s*\(/g)].map((call) => call[1] ?? "");
  const isPlain =
    /^(db\.|rs\.|printjson\(|show \w+$)/.test(code.trim()) &&
    !/[`=\\]|\$(out|merge|where|function|accumulator)\b/.test(code);
  if (!isPlain || !calls.every((name) => MONGO_QUERIES.has(name))) run.reaches("may change a database");
  else if (soundsSecret(code) || /\b(keys?|auth|login|configs?|settings|system)\b/i.test(code))
    run.reaches("may print secrets");
}

const MONGO: Program = {
  options: {
    "--eval": checksMongoQuery,
    "--host": connectsTo,
    "--port -u --username -p --password --authenticationDatabase": "value",
  },
  operands: namesDatabase,
  does: (run) => {
    const runsFile = run.operands.length > 1 || run.operands.some((operand) => operand.endsWith(".js"));
    if (runsFile || run.stdin !== undefined || !run.has("--eval --version"))
      run.reaches("may change a database");
  },
};

/** Kafka's scripts take their verb as an option. */
const KAFKA: Program = {
  options: { "--command-config": "use", "--bootstrap-server": connectsTo, "--topic --group": "value" },
  does: (run) => run.has("--list --describe") || run.reaches("may change a broker"),
};

export const STORES: ProgramTable = {
  "redis-cli valkey-cli keydb-cli": REDIS,
  "mongosh mongo": MONGO,
  "mongodump mongorestore mongoimport mongoexport cypher-shell memcflush kcat kafkacat":
    reaches("changes or copies data"),
  "kafka-topics kafka-consumer-groups kafka-configs kafka-acls": KAFKA,
  "kafka-topics.sh kafka-consumer-groups.sh kafka-configs.sh kafka-acls.sh": KAFKA,
  etcdctl: service("version, endpoint (health|status), member list"),
  "nodetool rabbitmqctl rabbitmq-diagnostics": service(
    "(cluster_)?status, version, list_(queues|exchanges|vhosts)",
  ),
  rpk: service("version, (topic|group) (list|describe), cluster (info|health)"),
  "influx nats pulsar-admin rabbitmq-plugins rabbitmqadmin couchbase-cli neo4j-admin": service("version $"),
  "restic borg borgmatic kopia duplicity": service("(version|snapshots|snapshot list|list|info|stats) $", {
    options: { "-r --repo": connectsTo, "--password-command": "shell", "--password-file": "use" },
  }),
};
