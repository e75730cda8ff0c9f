// Migration tools, and the frameworks whose command lines manage a database.
import type { Program, ProgramTable } from "../language/program.ts";
import { loads, RUNS_CODE, withTasks, worksHere } from "../language/tools.ts";
import { service } from "../services/service.ts";
import { definedIn } from "../tasks/runners.ts";

/** Everything but these commands may change a database. */
function migrator(queries: string): Program {
  const options = { "--config --schema": loads, "-m --message": "text" } as const;
  return service({ strict: true, queries, options, does: worksHere });
}

/** A framework's command line: the project can add commands, and those of `database` change its data. */
function framework(tasks: string, database: RegExp, definitions: string): Program {
  return withTasks(tasks, {
    subcommands: { "console c shell shell_plus run runner r tinker dbconsole dbshell db": RUNS_CODE },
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
  prisma: migrator("generate, validate, format, version, migrate status, migrate diff"),
  "drizzle-kit": migrator("generate, check"),
  "knex sequelize sequelize-cli typeorm mikro-orm": migrator(
    "migrate list, migrate status, migrate make, db migrate status, migration show, migration list, migration pending, migration create",
  ),
};

export const MIGRATIONS: ProgramTable = {
  ...JAVASCRIPT_MIGRATIONS,
  alembic: migrator("current, history, heads, branches, show, check, revision"),
  "flyway liquibase": migrator("info $, validate $, status $, history $, update-sql $, rollback-sql"),
  "dbmate sqitch": migrator("status, log, plan, new"),
  "sqlx diesel": migrator(
    "migrate info, migrate add, migration list, migration pending, migration generate, print-schema",
  ),
  "dotnet-ef": migrator("migrations list, migrations add, migrations script, dbcontext list"),
  "atlas hasura sqlmesh": service({
    queries: "migrate status, migrate lint, migrate validate",
    sensitive: "plan",
  }),
  dbt: migrator("compile, parse, ls, list, test, debug, source freshness, docs generate"),
  "wp drush": service({ sensitive: "option get, db query, db search, sql" }),
  rails: framework(
    "test t test:system test:all routes about stats notes db:version db:migrate:status generate g zeitwerk:check",
    /^db:|^(credentials|encrypted):/,
    "Rakefile",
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
