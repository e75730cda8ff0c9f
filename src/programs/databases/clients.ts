// Clients and tools of SQL databases.

import { reaches } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { connectsTo, namesDatabase } from "../network/address.ts";
import { service } from "../services/service.ts";
import { checksQuery } from "./sql.ts";

const PSQL_QUERY = /^\\(d[a-zA-Z]{0,3}\+?|l\+?|z|conninfo|x|timing)( +[\w.*"]+)?\s*;?$/;
const SQLITE_QUERY =
  /^\.(tables|schema|fullschema|indexes|indices|databases|dbinfo|headers?|mode|width|timer|quit|exit)\b[^\n]*$/;

function runsScript(run: Invocation, path: string): void {
  run.touches("use", path);
  run.reaches("runs the statements in a file");
}

/** A role for SQL mixed with lines of the client's own commands, some of which start a shell. */
function statements(
  queries: RegExp,
  shellEscape: RegExp,
): (run: Invocation, text: string | undefined) => boolean {
  return (run, text) => {
    const lines = text
      ?.split("\n")
      .filter((line) => !queries.test(line.trim()) || /^\\d(eu|Rs)/.test(line.trim()));
    for (const line of lines ?? []) {
      const command = shellEscape.exec(line.trim())?.[1];
      if (command) run.startsShell(command);
    }
    return checksQuery(run, lines?.join("\n"));
  };
}

const psqlStatements = statements(PSQL_QUERY, /^\\!(.*)/);
const isSqliteQuery = statements(SQLITE_QUERY, /^\.(?:shell|system) (.*)/);

/** Git seldom holds a database, so undo only keeps it if the call names it. */
function sqliteStatements(run: Invocation, text: string | undefined): void {
  const file = databaseFile(run.operands[0] ?? "");
  if (isSqliteQuery(run, text) || run.workspace.kindOf(run.resolve(file)) !== "file") return;
  for (const path of [file, `${file}-wal`]) run.touches("mention", path);
}

function databaseFile(name: string): string {
  return name.replace(/^file:|\?.*|^:memory:$/g, "");
}

/** A client that takes statements from the option `inline`, or else from its input. */
function sqlClient(inline: string, entry: Program = {}, check = checksQuery, reports = "--help"): Program {
  return {
    operands: namesDatabase,
    ...entry,
    options: { [inline]: check, ...entry.options },
    does: (run) =>
      (run.stdin === undefined && run.has(`${inline} --version ${reports}`)) || check(run, run.stdin),
  };
}

const SQLITE: Program = {
  usesNetwork: false,
  syntax: "words",
  options: {
    "-cmd --cmd -c -s": sqliteStatements,
    "-init --init -f": runsScript,
    "-separator -nullvalue -newline": "value",
  },
  switches:
    "-header -noheader -column -line -list -csv -json -table -box -markdown -tabs -readonly -batch -bail",
  operands: [
    (run, database) =>
      /^(?!file:)\w{2,}:/.test(database)
        ? run.raise("other-host")
        : run.touches("read", databaseFile(database)),
    sqliteStatements,
  ],
  does: (run) => {
    if (run.operands.length < 2 && !run.has("-c -s -version --version")) sqliteStatements(run, run.stdin);
  },
};

/** DuckDB reads any file or URL that a query names in quotes. */
const DUCKDB: Program = {
  ...SQLITE,
  does: (run) => {
    SQLITE.does?.(run);
    for (const [, name = ""] of [...run.args, run.stdin ?? ""]
      .join(" ")
      .matchAll(/['"]([^'"]*[./][^'"]*)['"]/g)) {
      if (/:\/\/|[*~]/.test(name)) run.reaches("reads a URL or a pattern of files");
      else run.touches("read", name);
    }
  },
};

const POSTGRES: Program = {
  switches: "-AqtwxX --csv --tuples-only --no-align --no-owner",
  syntax: "gnu",
  operands: namesDatabase,
  options: {
    "-h --host": connectsTo,
    "-d --dbname": namesDatabase,
    "-p --port -U --username": "value",
  },
};

const MYSQL: Program = {
  switches: "-BENst --batch --table --skip-column-names",
  syntax: "gnu",
  options: {
    "-h --host": connectsTo,
    "-D --database": namesDatabase,
    "-P --port -u --user -S --socket": "value",
    "--init-command": checksQuery,
    "--tee": "write",
  },
  attached: { "-p --password": "value", "--pager": "shell" },
};

function dumps(client: Program, schemaOnly: string, output: string): Program {
  return {
    ...client,
    options: { ...client.options, [output]: "write" },
    does: (run) => run.has(`${schemaOnly} --version`) || run.reaches("copies the contents of a database"),
  };
}

export const SQL_CLIENTS: ProgramTable = {
  "psql pgcli": sqlClient(
    "-c --command",
    {
      ...POSTGRES,
      options: {
        ...POSTGRES.options,
        "-f --file": runsScript,
        "-o --output -L --log-file": (run, path) =>
          path.startsWith("|") ? run.startsShell(path.slice(1)) : run.touches("write", path),
        "-v --set --variable": (run, setting) =>
          setting.startsWith("ON_ERROR_STOP") || run.unknown("puts variables into its SQL"),
        "-P --pset -F -R -T": "value",
      },
    },
    psqlStatements,
    "--help -l --list",
  ),
  "mysql mariadb mycli": sqlClient("-e --execute", MYSQL),
  "sqlite3 litecli": SQLITE,
  duckdb: DUCKDB,
  sqlcmd: sqlClient("-Q -q", {
    options: { "-i": runsScript, "-o": "write", "-S": connectsTo, "-U -P -d": "value" },
  }),
  "clickhouse-client": sqlClient("-q --query", {
    options: { "--queries-file": runsScript, "-h --host": connectsTo },
  }),
  cqlsh: sqlClient("-e --execute", { operands: [connectsTo, "value"], options: { "-f --file": runsScript } }),

  "pg_lsclusters pg_config": { inert: true },
  pg_isready: POSTGRES,
  pg_dump: dumps(POSTGRES, "-s --schema-only", "-f --file"),
  "mysqldump mariadb-dump": dumps(MYSQL, "-d --no-data", "-r --result-file"),
  pg_restore: {
    operands: "use",
    options: { "-f --file": "write" },
    does: (run) => run.has("-l --list") || run.reaches("changes a database"),
  },
  "mysqladmin mariadb-admin": {
    ...MYSQL,
    operands: (run, command) =>
      /^(ping|status|extended-status|processlist|version)$/.test(command) ||
      run.reaches("changes a database server"),
  },
  "createdb dropdb createuser dropuser vacuumdb reindexdb pg_dumpall pg_basebackup pg_resetwal pgbench":
    reaches("changes or copies a database"),
  "pg_dropcluster pg_ctlcluster mysqlimport mysqlcheck mysqld_safe sqlplus bcp": reaches(
    "changes or copies a database",
  ),
  "snowsql trino presto beeline spark-sql hive": reaches("runs statements on a cluster"),
  "pg_ctl patronictl pgbackrest": service("status, list, info", { names: "-D" }),
  "barman wal-g litestream cockroach clickhouse clickhouse-backup turso pscale neonctl": service("version $"),
};
