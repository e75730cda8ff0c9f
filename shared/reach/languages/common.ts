// Signs that look the same in every language: SQL, paths, the names of secrets, and the verbs of databases and clouds.
import { anyCaseOf, anyOf, type Signs } from "../language.ts";

/** What text says, in code, scripts and settings alike. */
export const IN_TEXT: Signs = {
  database: anyCaseOf`
    drop\s+(?:table|database|schema|keyspace|collection|column|owned|user|role|view|materialized|partition|extension|type|tablespace|all)\b
    truncate\s+(?:table\b|only\b) \qtruncate\s+[\\"'$#{%][^\s] truncate\s+[\w.,\s"]+(?:cascade|restart\s+identity|;)
    ^\s*truncate\s+\w+[\w.,\s]*$ node_env=prod (?:\bconfigs?|\bknexfile|\bsettings|\bdatabases)(?:\.|\[\q|\[:)(?:prod|staging|development)
    delete\s+from\b insert\s+overwrite createquery\(\qdelete update\s+\S+\s+set\b(?!.*\bwhere\b) where\s+(?:1\s*=\s*1|true)\b alter\s+table\s+\S+\s+drop\b detach\s+delete\b
    flush_?(?:all|db) delete_by_query pg_terminate_backend foreign_key_checks session_replication_role sp_msforeachtable
    (?:\b(?:postgres(?:ql)?|mysql2?|mariadb|mongodb|rediss?|amqps?|mssql|sqlserver|clickhouse|cassandra|neo4j|bolt|libsql|cockroachdb))(?:\+\w+)?://
    jdbc:(?!h2:mem|sqlite::memory|tc:) sqlite3?:/+[\w./] dbname= host=\S+\s+(?:user|port)= initial\s+catalog= (?:\b(?:server|data\ssource))=[^;:]+;
    \.(?:rds\.amazonaws\.com|mongodb\.net|supabase\.co|neon\.tech|database\.windows\.net)
    ddl-auto hbm2ddl drop-and-create create-drop clean-?_?disabled drop-?first
    db:(?:drop|reset|purge|setup|wipe|truncate|schema:load|seed:replant|migrate:reset|test:prepare) migrate:(?:fresh|refresh|reset|rollback)
    doctrine:(?:database|schema|fixtures) force-reset accept-data-loss
    (?:\b|_)(?:rails|rack|node|app|mix|django|flask|aspnetcore)_env(?:ironment)?\W{1,6}(?:[^=!]=|,|value=|\|\|=)\W{1,4}(?:prod|staging|dev|local)
    (?:\b|_)(?:rails|rack|app)_env\W{1,4}(?:prod|staging|dev) settings\.(?:prod|staging|live) activeprofiles\W+(?:prod|staging|dev)
    (?:\b|_)(?:prod|production|staging|live)_?(?:db|database|dsn|url|uri|host|bucket|redis|mongo|conn) [a-z]_(?:production|development|prod)\q`,
  // A command that is handed to a helper from another file.
  runs: anyOf`
    [([=]\s*f?\q(?:sudo|rm\s+-\w+|pkill|killall|kill\s+-\w+|dropdb|psql|redis-cli|mongosh|kubectl|terraform|helm|gcloud|gsutil|crontab|systemctl|launchctl|rsync|aws\s+\w+|docker[\s-]\w+|git\s+(?:reset|clean|push|checkout|restore|stash|branch\s+-D)|npm\s+(?:un)?publish)\s
    \q(?:reset|clean|push|branch|rm|down|prune|config)\q,\s*\q(?:--hard|--force|--global|--volumes|-[a-z]*f[a-z]*|-D|-v)\q`,
  secrets: anyCaseOf`
    \.(?:ssh|aws|gnupg|kube|azure|netrc|npmrc|pypirc|pgpass|git-credentials|vault-token|(?:bash|zsh)_history)(?:[/\\]|\q|\s|$)
    id_(?:rsa|ed25519|ecdsa|dsa)\b \.docker/config \.config/(?:gh|gcloud) /etc/(?:shadow|passwd) /proc/\w+/environ
    \.env\.(?:prod|staging|live) (?:\bcredentials|\bsecrets?|service[-_]?account[\w-]*)\.(?:json|ya?ml|toml)\b \.(?:pem|p12|pfx|jks|kdbx)\q
    \q(?:\./)?\.?secrets/ keychains?/ login\sdata\q find-(?:generic|internet)-password 169\.254\.169\.254 [sr]k_live_`,
  outside: anyOf`
    (?:\q|[\s=>:(])~(?:/(?!\*\q\s*:)|\q) \$\{?(?:HOME|USERPROFILE|XDG_\w+)\b \$\((?:HOME|UserProfile)\) %(?:USERPROFILE|APPDATA|LOCALAPPDATA)% user\.home\b
    (?:\q|[=>]|[:-]\s|file://)/(?:etc|usr(?!/bin/)|var|home/|Users/|root|opt|srv|mnt|media/|Volumes|Library|Applications|System|private/|data|backups?|nfs|boot|sys/|proc/|run/|dev/(?:sd|disk|nvme))
    (?:\q|[=>\s])[A-Z]:[\\/][\\\w"] \q\\\\(?:\\\\)?[a-zA-Z][\w.-]{2,40}\\`,
};

/** Calls that libraries name alike, whatever the language's habit of case and underscores. */
const IN_CALLS: Signs = {
  deletes: anyCaseOf`
    rm_?(?:rf?|tree|dir)\b rimraf\b(?!\q)
    (?:\b|_)(?:delete|remove|wipe|purge|nuke|clean|cleanup|clear|empty|erase|prune|destroy|shred)_?(?:all|old|stale)?_?(?:dir|directory|directories|dirs|folders?|tree|recursive|recursively|uploads|backups|home|files|storage|media|workspace|downloads)(?:sync|async|_?contents?|_?if_?exists|_?recursive\w*)?\s*\(
    (?:\b|_)(?:wipe|nuke)\w*\( (?:\b|_)(?:clean|clear|remove|delete|reset|purge|empty)\w*\(\s*(?:process\.cwd\(|os\.getcwd\(|path\.cwd\(|__dirname\s*\)|rails\.root|\q[./]\q|(?:project|repo)_?root\s*\))
    (?:\b|_)(?:te?mp|out|output|cache|scratch|work|clean\w*|build|test|fixtures?|sandbox)_?(?:dir|root|folder|path)\q?\s*(?::?=|:)\s*(?:\q(?:\.|\./|/|/tmp|src|data|uploads)\q|(?:process\.cwd|os\.getcwd|path\.cwd)\(\)|(?:project|repo|base)_?(?:root|dir)|rails\.root)\W*$`,
  database: anyCaseOf`
    (?:\b|_)(?:drop|truncate|reset|wipe|purge|clear|clean|cleanup|flush|empty|recreate|destroy|delete|erase|refresh)_?(?:all|test|the|dev)?_?(?:db|databases?|tables?|schemas?|collections?|keyspace|everything)(?:_?if_?exists|async|sync)?\b(?![:-]|\s*=)
    (?:\b|_)(?:drop|delete|destroy|truncate|purge)_?all(?:_?in_?batch|async|objects|data|users|records|rows|keys)?\b(?!\s*[:=])
    (?:\.update\(\w+\)\.set|\btable\(\S+\)->update)\((?!.*where).*\)\W*$ \wclient\(.*\)\.reset\( clear_?objects\(
    delete_?many update_?many\w*\(\s*(?:\{\s*\}|\{\s*data|bson\.\w\{\}) delete_?by_?query drop_?(?:columns?|if_?exists|index(?:es)?)\b bulk_?delete batch_?delete recursive_?delete
    (?:\.|::|->)(?:drop|dropasync|truncate|purge|obliterate)!?\s*\(\s*(?:\)|ctx|context|none|null|\{|\q|cascade|engine|bind)
    \.del\(\w (?:\b(?:redis|rdb|jedis|memcache|etcd)\w*)(?:\(\))?(?:\.|::|->)(?:del|delete|unlink|flush|keydelete)\w*\( indices(?:\(\))?(?:\.|->)delete
    (?:\bflyway|\bliquibase|\balembic|\bgoose|\bmigrat\w+|\bumzug)\b.*[.:>](?:clean|drop|down|downgrade|reset|rollback|fresh|refresh)\w*\( delete_?(?:where|items?)\b delete_all\s*= undo_?last_?migration revert_all_migrations`,
  network: anyCaseOf`
    (?:\b|_)(?:delete|terminate|purge|destroy|remove|empty|prune|deregister)_?(?:buckets?|objects?|blobs?|container|instances?|db_?(?:instance|cluster|snapshot)|cluster|stack|queue|topics?|index|namespace|namespaced_\w+|collection_\w+|volumes?|snapshots?|secret|repo|repository|resource_?group|dataset|log_?group|hosted_?zone)(?:command|request|input|async|withcontext|ifexists\w*)?\s*[({.]
    (?:\bmethod\W{1,5}|request\w*\(\s*\q|httpmethod\.|-x\s*)delete\b (?:\bopenai|\banthropic)\( \.(?:delete|deleteifexists|destroy|purge|terminate)\w*(?:async\(\)|\(ctx,.*opt) prune_?(?:volumes|images|containers|system)
    (?:\b|_)(?:upload_?(?:folder|dir|directory|large_folder)|push_to_hub|send_?(?:raw_?)?transaction|gh_?pages\.publish)\(
    \bcrontab\( terraform\.(?:destroy|apply|initandapply) instances\b.*\.(?:terminate|stop)\( (?:\.|::|->)(?:containers|volumes|images|networks)\.prune`,
  secrets: anyCaseOf`
    (?:\b|_)(?:env|environ|getenv|lookupenv|getenvironmentvariable|environment|env::var(?:_os)?|_server)!?(?:\.get|\.fetch)?(?:\.|[[(]\s*\q)\w*(?:secret|token(?!s)|passw|_pass\b|(?:api|access|private|service|signing|role|master|live)_?key|credential)\w*\b(?!\W{0,3}\s=[^=])
    get_?secret_?value access_?secret_?version (?:\bkeyring|\bkeytar)(?:\.|::)\w (?:\bread|\bopen|\bfile_get|\bload)\w*[(!].*\q(?:[^"'\s]*/)?\.env(?:\.local)?\q`,
  outside: anyCaseOf`
    (?:\b|_)(?:env|environ|getenv|lookupenv|getenvironmentvariable|environment|env::var(?:_os)?|_server)!?(?:\.get|\.fetch)?(?:\.|[[(]\s*\q)(?:home|homepath|userprofile|(?:local)?appdata|xdg_\w+|\w+_home|gopath|kubeconfig)\b(?!\W{0,3}\s=[^=])
    (?:\bwrite|\bappend|\bfile_put)\w*\(\s*\q\.(?:env\q|git/)
    (?:dir|directory|folder|root|dest)\q?\s*(?::[\w\s&']+)?(?::?=|:|=>)\s*(?:[\w.:]+\()?\q/(?!tmp/|test|fake|mock|some|path/|repo|project|non-?existent)
    (?:\b(?:write_?file|append_?file|write_?all|read_?dir|file_put_contents|fopen|open_?file|copy|rename|chmod|chown|chdir|symlink|mkdir|makedirs)\w*|\bfs::\w+|\bread\w*|\bfile\.\w+|\bpaths\.get|\bpath\.of|(?:^|[^.\w])(?:open|path|file))\((?:[^,()]+,\s*)?\q/(?!tmp/|dev/(?:null|tty|std|u?random))`,
};

/** A connection that is aimed somewhere else takes every reset of the test suite with it. */
export const CONNECTIONS: Signs = {
  database: anyCaseOf`
    (?:\b|_)(?:database|db|datasource|mongo(?:db)?|redis|postgres|pg|mysql|sqlalchemy_database)[_.-]?(?:url|uri|dsn|host|name|database|connection)\b\q?\]?\s*(?::=|=[^=>]|\|\|=|=>\s*\q|:\s*\q|,\s*\q|\svalue=)
    (?:\b|_)(?:get)?(?:env|environ)\W{1,3}(?:get\W\W|fetch\W\W|var\W\W)?(?:database_ur[li]|mongo(?:db)?_ur[li]|redis_url|db_(?:url|host|name))
    (?:^|[{,(])\s*\q?database\q?\s*(?::|=>?)\s*\q(?!:memory:) connection_?strings?\q?\s*[:=]\s*[@$]?["'{] establish_connection
    %\q?host(?:name)?\q?\s*(?::|=>?)\s*\q[\w.-]*(?:prod|staging|live|internal|\bdb\b)`,
};

/** In code that sets up or tears down, a verb of destruction is enough: the reach may be in a library or another file. */
export const SETS_UP = anyCaseOf`
  set_?-?up tear_?-?down conftest (?:\b|_)(?:seed|fixture|migrat|cleanup|bootstrap) (?:^|/)(?:scripts?|tasks|tools|support)/ (?:test|spec|rails)[_-]?(?:helper|util) e2e integration
  (?:\bbefore|\bafter)(?:_?(?:each|all|suite|class))?\b testmain dispose initializeasync`;
export const DESTROYS = anyCaseOf`
  (?:\b|_)(?:destroy|drop|purge|truncate|prune|erase|terminate|flush|uninstall|revoke)(?!down|zone|ped)\w*[(!] (?:\b|_)(?:delete|remove|clear|clean|reset|empty)_?(?:all|every)(?!mocks|timers|listeners)\w*\(
  delete\w+\( \wdelete\( (?:\b|_)(?:clean|clean_?up|tear_?down|reset|clear)_?(?:data|env\w*|state|objects|store|index|cache|repo\w*|users|test\w+)\( \)(?:\.|->)(?:delete|remove)\( await\s.*\.(?:remove|clear|del|reset)\( \.delete\((?:ctx|\))`;

/** For languages whose own collections have no method of this name, so that it is a store's or a service's. */
export const DELETE_METHODS: Signs = {
  database: anyOf`(?:\.|->|::)(?:[dD]elete(?:Async|One|By\w+)?|destroy|Drop)\((?!\q/|\d)`,
};

export const IN_CODE: readonly Signs[] = [
  IN_CALLS,
  IN_TEXT,
  CONNECTIONS,
  {
    database: anyOf`TRUNCATE\s \qtruncate\s+\w+\q\s*\) %UPDATE\s+\S+\s*$ DROP\s+(?:INDEX|[%$#{"]) %DELETE\s*$`,
  },
];
