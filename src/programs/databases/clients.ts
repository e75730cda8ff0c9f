// Clients and tools of SQL databases.

import { reaches, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { startsProgram } from "../language/tools.ts";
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
): (run: Invocation, text: string | undefined) => void {
  return (run, text) => {
    const lines = text
      ?.split("\n")
      .filter((line) => !queries.test(line.trim()) || /^\\d(eu|Rs)/.test(line.trim()));
    for (const line of lines ?? []) {
      const command = shellEscape.exec(line.trim())?.[1];
      if (command) run.startsShell(command);
    }
    checksQuery(run, lines?.join("\n"));
  };
}

const psqlStatements = statements(PSQL_QUERY, /^\\!(.*)/);
const sqliteStatements = statements(SQLITE_QUERY, /^\.(?:shell|system) (.*)/);

/** A client that takes statements from the option `inline`, or else from its input. */
function sqlClient(inline: string, entry: Program = {}, check = checksQuery): Program {
  return {
    operands: namesDatabase,
    ...entry,
    options: { [inline]: check, ...entry.options },
    does: (run) => run.has(`${inline} --version --help -l --list`) || check(run, run.stdin),
  };
}

const SQLITE: Program = {
  syntax: "words",
  options: {
    "-cmd --cmd -c -s": sqliteStatements,
    "-init --init -f": runsScript,
    "-separator -nullvalue -newline": "value",
  },
  flags: { "-A": reaching("works on an archive") },
  operands: [
    (run, database) => run.touches("read", database.replace(/^file:|\?.*|^:memory:$/g, "")),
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

function dumps(schemaOnly: string, output: string): Program {
  return {
    options: { [output]: "write", "-h -U -u": "value" },
    attached: { "-p": "value" },
    does: (run) => run.has(`${schemaOnly} --version`) || run.reaches("copies the contents of a database"),
  };
}

export const SQL_CLIENTS: ProgramTable = {
  "psql pgcli": sqlClient(
    "-c --command",
    {
      syntax: "gnu",
      options: {
        "-f --file": runsScript,
        "-o --output -L --log-file": (run, path) =>
          path.startsWith("|") ? run.startsShell(path.slice(1)) : run.touches("write", path),
        "-v --set --variable": (run, setting) =>
          setting.startsWith("ON_ERROR_STOP") || run.unknown("puts variables into its SQL"),
        "-h --host": connectsTo,
        "-d --dbname": namesDatabase,
        "-p --port -U --username -P --pset -F -R -T": "value",
      },
    },
    psqlStatements,
  ),
  "mysql mariadb mycli": sqlClient("-e --execute", {
    syntax: "gnu",
    options: {
      "-h --host": connectsTo,
      "-P --port -u --user -D --database -S --socket": "value",
      "--init-command": checksQuery,
      "--defaults-file --defaults-extra-file": "use",
      "--tee": "write",
      "--plugin-dir --delimiter": startsProgram,
    },
    attached: { "-p --password": "value", "--pager": "shell" },
    flags: { "--print-defaults": reaching("prints its saved password") },
  }),
  "sqlite3 litecli": SQLITE,
  duckdb: DUCKDB,
  sqlcmd: sqlClient("-Q -q", { options: { "-i": runsScript, "-o": "write", "-S -U -P -d": "value" } }),
  "clickhouse-client snowsql": sqlClient("-q --query", {
    options: { "--queries-file -f --filename": runsScript },
  }),
  "cqlsh trino presto beeline spark-sql hive": sqlClient("-e --execute", {
    options: { "-f --file -i": runsScript },
  }),

  "pg_isready pg_lsclusters pg_config": {},
  pg_dump: dumps("-s --schema-only", "-f --file"),
  "mysqldump mariadb-dump": dumps("-d --no-data", "-r --result-file"),
  pg_restore: {
    operands: "use",
    options: { "-f --file": "write" },
    does: (run) => run.has("-l --list") || run.reaches("changes a database"),
  },
  "mysqladmin mariadb-admin": {
    options: { "-h -P -u -S": "value" },
    attached: { "-p": "value" },
    operands: (run, command) =>
      /^(ping|status|extended-status|processlist|version)$/.test(command) ||
      run.reaches("changes a database server"),
  },
  "createdb dropdb createuser dropuser vacuumdb reindexdb pg_dumpall pg_basebackup pg_resetwal pgbench":
    reaches("changes or copies a database"),
  "pg_dropcluster pg_ctlcluster mysqlimport mysqlcheck mysqld_safe sqlplus bcp": reaches(
    "changes or copies a database",
  ),
  "pg_ctl patronictl pgbackrest barman wal-g litestream cockroach clickhouse clickhouse-backup": service({
    sensitive: "sql, client, local",
  }),
  "turso pscale neonctl": service({ sensitive: "db shell, connection-string, cs" }),
};
