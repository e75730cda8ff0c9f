// Migration tools, and the frameworks whose command lines manage a database.
import { reaching } from "../language/entries.ts";
import type { Program, ProgramTable } from "../language/program.ts";
import { loads, RUNS_CODE, withTasks, worksHere } from "../language/tools.ts";
import { service } from "../services/service.ts";
import { definedIn } from "../tasks/runners.ts";

/** Everything but these commands may change a database. */
function migrator(queries: string): Program {
  const options = { "--config --schema": loads, "-m --message": "text" } as const;
  return service(queries, {
    options,
    names: "-s --select",
    switches: "--autogenerate --check",
    does: worksHere,
  });
}

/**
 * A framework's command line: the project can add commands, and those of `database` change its data.
 * Any word after one of the `chained` tasks is a further task.
 */
function framework(tasks: string, database: RegExp, definitions: string, chained?: string): Program {
  return withTasks(tasks, {
    subcommands: {
      "console c shell shell_plus run runner r tinker dbconsole dbshell db": RUNS_CODE,
      ...(chained && { [chained]: { operands: reaching("is given a further task"), does: worksHere } }),
    },
    options: { "--app --pythonpath": loads },
    otherwise: {
      does: (run) => {
        const changesData = run.args.some((word) => database.test(word));
        if (changesData) run.reaches("changes a database or handles secrets");
        else definedIn(definitions)(run);
      },
    },
  });
}

/** Those that are installed from npm, so that `npx` can start them. */
export const JAVASCRIPT_MIGRATIONS: ProgramTable = {
  prisma: migrator("generate, validate, format, version, migrate status"),
  "drizzle-kit": migrator("generate, check"),
  "knex sequelize sequelize-cli typeorm mikro-orm": migrator(
    "migrate:(list|status|make), db:migrate:status, migration:(show|list|pending|create)",
  ),
};

export const MIGRATIONS: ProgramTable = {
  ...JAVASCRIPT_MIGRATIONS,
  alembic: migrator("current, history, heads, branches, show, check, revision"),
  "flyway liquibase": migrator("(info|validate|status|history|update-sql) $"),
  "dbmate sqitch": migrator("status, log, plan, new"),
  "sqlx diesel": migrator("migrate (info|add), migration (list|pending|generate), print-schema"),
  "dotnet-ef": migrator("migrations (list|add|script), dbcontext list"),
  "atlas hasura sqlmesh": migrator("version, migrate (status|validate)"),
  dbt: migrator("compile, parse, ls, list, test, debug, source freshness, docs generate"),
  "wp drush": service("(plugin|theme) list, core version", { does: worksHere }),
  rails: framework(
    "test t test:system routes notes generate g",
    /^db:|^(credentials|encrypted):/,
    "Rakefile",
    "about stats test:all db:version db:migrate:status zeitwerk:check",
  ),
  "django-admin manage.py": framework(
    "test check showmigrations makemigrations sqlmigrate version",
    /^(migrate|flush|loaddata|dumpdata|createsuperuser|changepassword|clearsessions|diffsettings)$/,
    "manage.py",
  ),
  flask: framework("routes", /^(upgrade|downgrade|stamp)$/, "app.py"),
  artisan: framework(
    "test route:list migrate:status about list",
    /^(migrate|db:|key:|config:show|queue:)/,
    "artisan",
  ),
};
