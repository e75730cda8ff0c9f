import { anyOf, type Language } from "../language.ts";
import { SYNTAX } from "../scan.ts";
import { DELETE_METHODS, IN_CODE } from "./common.ts";

export const JAVASCRIPT: Language = {
  syntax: SYNTAX.javascript,
  imports: [
    /^[ \t]{0,40}import (?:type )?(?:\* as )?(?<whole>[\w$]{1,80})?,? ?(?<names>\{[\w\s,$]{1,600}\})? from ["'](?:node:)?(?<from>[^"'\n]{1,200})["']/gm,
    /\b(?:const|let|var) (?:(?<whole>[\w$]{1,80})|(?<names>\{[\w\s,:${}]{1,600}\})) = (?:require|await import)\(["'](?:node:)?(?<from>[^"'\n]{1,200})["']\)(?=;|$)/gm,
    /\b(?:const|let|var) (?<names>\{[\w\s,:$]{1,600}\}) = (?<from>fs|fs\.promises|process\.env|child_process|os|Bun|Deno)(?=;|$)/gm,
  ],
  signs: [
    {
      deletes: anyOf`
        (?:\b(?:rm|rmdir|unlink|remove|emptyDir|emptydir|f?truncate|delete))Sync\b %(?:rm|unlink|emptyDir|del|deleteAsync|trash)\( \.(?:rm|unlink|emptyDir)\(
        (?:\b(?:fs|fse|fsp|fs_extra|fsExtra|promises|Deno|jetpack|shelljs))(?:\.|\[\q)(?:rm|unlink|remove|truncate|emptyDir) del\.\w+\( Bun\.file\(.*\)\.delete\(
        CleanWebpackPlugin\( emptyOutDir:\s*true \(\q[\w:/-]*fs[\w/-]*\q\)\.(?:remove|truncate)`,
      database: anyOf`
        synchronize(?::\s*true|\() dropSchema \.sync\(\s*(?:\{\s*(?:force|alter|$)|$) \.destroy\(\s*(?:\{|$) truncate:\s*true \.del\(\) \.remove\(\s*\{\s*\}
        (?:\b(?:db|tx|trx|knex|prisma|supabase|drizzle|firestore|\w*[rR]epo(?:sitory)?))\b.*\.(?:delete|deleteFrom|clear)\( \.delete\(\)\s*(?:\.|;|$) \.delete\(\s*\{\s*\}
        getRepository\(.*\.clear\( \.ref\(.*\)\.(?:remove\(|set\(null) \.ref\.delete\( \.deleteUsers?\( \.\$executeRawUnsafe \.deleteFrom\( clearFirestore drizzle_seed\.reset
        await\s+[\w.()]+\.(?:delete|del|destroy|drop)\( (?:\bclient|\bcache)\.del\( mongoose\.connect\( (?:\bnew\s+)(?:[\w.]+\.)?(?:MongoClient|Redis|ioredis)\(\s*[^\s)]`,
      runs: anyOf`
        child_process\q?\)?\.\w (?:\b(?:exec|execFile|spawn))(?:Sync|Async)\b %(?:exec|execFile|spawn|fork)\( execa\w*[.(\x60] %\$(?:\(.*\))?\x60 (?:\b(?:bun|zx|Bun))\.\$
        (?:\b(?:cp|childProcess|shell|shelljs|cy|pty|Bun|bun|Deno))\.(?:exec|spawn|fork|run|Command)\b cross_spawn\( process\.kill\( (?:\bfkill|\bkill_port|\btree_kill)\(
        simple_?[gG]it\w*\( git\.(?:push|reset|clean|raw|checkout|stash|deleteLocalBranch\w*)\( dockerode\( %command:\s*\q.*(?:rm\s|&&|\|)`,
      evaluates: anyOf`
        %eval\( %Function\( vm\.(?:run|Script|compile) runIn\w+Context\( (?:\bglobal(?:This)?|\bfs|\bprocess)\[[^\]]+\]\( \.eval\(
        (?:\brequire|\bimport)\(\s*(?:\q(?:https?|data):|Buffer|atob|\q\w+\q\s*\+|\[)`,
      secrets: anyOf`(?:stringify|entries|log|inspect)\(\s*process\.env\s*[,)]`,
      network: anyOf`
        %fetch\( (?:\bglobal(?:This)?|\bwindow)\.fetch\( (?:\b(?:axios|got|ky|superagent|undici|needle|node_fetch|ofetch))(?:\.(?:get|post|put|patch|delete|del|request|create|fetch|stream))?(?:<.*>)?\(
        https?\q?\)?\.(?:get|request)\( (?:\b(?:net|tls|dgram|Bun|Deno))\.(?:connect|createConnection|createSocket|Socket)\( new\s+(?:WebSocket|ws|XMLHttpRequest)\( sendBeacon\(
        new\s+(?:\S*aws_sdk\S*|AWS\.\S+|\S*google_cloud\S*|\S*azure\S*|\S*(?:S3|DynamoDB|SQS|SNS|SES|EC2|Lambda)\w*|\S*[sS]tripe|\S*Octokit|\S*Twilio|\S*Kafka|\S*Resend|\S*WebClient|\S*Pinecone|\S*ssh2\S*)\(
        createTransport\( \.sendMail\( (?:\bstripe|\boctokit|\bs3|\btwilio|\bsgMail|\bbucket)\.[\w.]+\( firebase_admin\S*\( supabase_js\.createClient\( \.deleteFiles\(
        (?:\brequest|\bsupertest|\bcy\.request|\bapi|\bclient)(?:\.\w+)?\(.*\qhttps?:// base(?:URL|Url):\s*\qhttps://(?!\S*example)`,
      outside: anyOf`homedir\b userInfo\(\) untildify\( env_paths\( app\.getPath\( process\.chdir\(\s*\q`,
    },
    ...IN_CODE,
  ],
};

export const PYTHON: Language = {
  syntax: SYNTAX.python,
  assignsLocally: true,
  imports: [
    /^[ \t]{0,40}from (?<from>[\w.]{1,200}) import (?<names>\([\w\s,]{1,600}\)|[\w ,*]{1,600})/gm,
    /^[ \t]{0,40}import (?<names>[\w., ]{1,300})/gm,
  ],
  signs: [
    {
      deletes: anyOf`os\q?\)?\.(?:remove|removedirs|unlink|f?truncate)\b \.(?:unlink|remove_tree|rmtree_p|remove_p)\b send2trash\( \.truncate\(0 (?:\bfs|\bsftp|\w*storage)\.(?:rm|remove|delete)\(`,
      database: anyOf`
        \._raw_delete\( \.execute\(.*delete\( \.objects\.(?:all\(\)\.)?update\(
        call_command\(\s*(?:$|\q(?:flush|reset|migrate|loaddata|sqlflush)) op\.drop_ migrations\.(?:DeleteModel|RemoveField) command\.downgrade if_exists\s*=\s*\qreplace \.mode\(\qoverwrite
        \.remove\(\{\}\) ^(?!\s*@).*\.delete\((?!f?\q/) django_db_setup django_db_blocker DATABASES\b.*= (?:\bMongoClient|\bRedis|\bpsycopg2?\.connect|\bpymysql\.connect)\(\s*[^\s)]
        ^\s*\q(?:NAME|HOST|MIRROR)\q: WRITE_TRUNCATE`,
      runs: anyOf`
        subprocess\q?\)?\.(?:run|call|check_\w+|Popen|get\w*output)\b os\q?\)?\.(?:system|popen|exec[lv]\w*|spawn\w+|posix_spawn\w*|kill|killpg|fork|startfile)\b create_subprocess_ Popen\(
        (?:\bpexpect|\bpty|\bsh|\bplumbum|\bfabric)\.\w+[([] (?:\bc|\bctx|\bsession|\bconn|\bcontext)\.(?:run|sudo|run_always)\(\s*f?\q psutil\.(?:process_iter|Process)\( \.git\.\w+\( \.head\.reset\( \.remotes?\b.*\.push\( docker\.(?:from_env|DockerClient) pip\.main ctypes\.(?:CDLL|[cw]\w*dll)`,
      evaluates: anyOf`%(?:eval|exec|__import__)\( (?:\bpickle|\bmarshal|\bdill)\.loads?\( runpy\.run yaml\.unsafe_load getattr\(\s*(?:os|shutil|subprocess|builtins|__builtins__)\b`,
      secrets: anyOf`(?:dict|dumps|print|str)\(\s*os\.environ\s*\) os\.environ\.items\( (?:json|data)=os\.environ netrc\.netrc browser_cookie3\. dotenv_values\(`,
      network: anyOf`
        (?:\brequests|\bhttpx)\.(?:get|post|put|patch|delete|head|request|stream|[sS]ession|(?:Async)?Client)\( url(?:open|retrieve)\( urllib3\.\w+\( aiohttp\.(?:ClientSession|request) HTTPS?Connection\( socket\.(?:socket|create_connection)\(
        (?:\b(?:smtplib|ftplib|imaplib|paramiko|boto3|pika|kafka|pysftp|hvac|twilio|sendgrid|slack_sdk|firebase_admin|kubernetes|google\.cloud|azure|github|elasticsearch|websockets?|stripe|snowflake))\.[\w.]+\(
        (?:\bsession|\bclient)\.\w+\(\s*f?\qhttps?:// (?:\bs3|\bbucket|\bblob)\.[\w.()]*(?:delete|put|upload)`,
      outside: anyOf`Path\.home\b expanduser\b (?:\bplatformdirs|\bappdirs)\.\w site\.get\w*packages cwd\(\)\.parent os\.pardir dirname\(os\.getcwd winreg\.\w`,
    },
    ...IN_CODE,
  ],
};

export const RUBY: Language = {
  syntax: SYNTAX.ruby,
  assignsLocally: true,
  imports: [/^[ \t]{0,40}require(?:_relative)? ["'][\w./-]{1,200}["']/gm],
  signs: [
    {
      deletes: anyOf`FileUtils(?:\.|::)(?:rm|remove|safe_unlink) (?:\bFile|\bDir)\.(?:delete|unlink|truncate) %(?:rm|rm_f|remove_entry\w*)[\s(] [.:]unlink\b Pathname.*[.:]delete\b &:delete\b CL(?:EAN|OBBER)\b`,
      database: anyOf`
        DatabaseCleaner\b DatabaseRewinder\b DatabaseTasks\b (?:\.|&:)(?:destroy_by|delete_by|update_all|purge!?|truncate|drop)(?:\s*$|[()]|\s+\}) (?:\.|&:)destroy\b remove_columns?\b force:\s*(?:true|:cascade) Rails\.cache\.clear
        DB\[.*\.delete use_transactional_\w+\s*=\s*false Sidekiq.*[.:]clear load_schema Mongoid\.(?:purge|truncate)`,
      runs: anyOf`%(?:system|exec|spawn|sh)(?:\(|\s+[\w"'*%<]) Kernel\.(?:system|exec|spawn) ^[^"']*\x60 #\{\x60 [%]x[({[|/] Open3\. IO\.popen Process\.(?:spawn|kill|exec) PTY\.spawn open\(\q\| Rake::Task\[`,
      evaluates: anyOf`%eval[\s(] (?:\binstance|\bclass|\bmodule)_eval[\s(]+[^\sd{&] Marshal\.load (?:\bFileUtils|\bFile|\bKernel)\.(?:public_)?send`,
      secrets: anyOf`ENV\.(?:to_h|to_a|each|inspect|map|select) application\.(?:credentials|secrets) master\.key`,
      network: anyOf`Net::(?:HTTP|SSH|SFTP|SCP|FTP|SMTP) (?:\b(?:Faraday|HTTParty|RestClient|HTTP|Excon|Typhoeus|TCPSocket|UDPSocket))(?:\.|::)\w URI\.open URI.*\.(?:read|open)\b (?:\b(?:Aws|Stripe|Octokit|Twilio|Fog|Google::Cloud))::\w allow_net_connect WebMock\.disable! delivery_method\s*=\s*:smtp`,
      outside: anyOf`Dir\.home Gem\.user_ Etc\.getpw Rails\.root\.parent`,
    },
    ...IN_CODE,
  ],
};

export const PHP: Language = {
  syntax: SYNTAX.php,
  assignsLocally: true,
  // An indented `use` takes in a trait, which is more than an import.
  imports: [/^use (?:function )?(?<names>\w{1,80}(?:\\[\w\\]{1,200}(?: as \w{1,80})?| as \w{1,80}));/gm],
  signs: [
    {
      deletes: anyOf`%(?:unlink|ftruncate)\( \qunlink\q (?:\bFile|\bStorage)::(?:.*->)?(?:delete|clean) (?:[fF]ile[sS]ystem|\$fs|\$files|\$disk)\b.*->(?:remove|delete)`,
      database: anyOf`
        (?:\b(?:Lazily)?RefreshDatabase|\bDatabase(?:Migrations|Truncation)|\b(?:Reset|Reload|Recreate)Database\w*|\b(?:ORM|MongoDB)Purger|\bORMExecutor)\b Schema::drop
        (?:::|\)|^\s*)(?:->)?(?:delete|forceDelete|truncate)\(\) (?:\bCache|\bRedis)::flush ::query\(\)->update \$wpdb->(?:delete|query) ->(?:emptyTable|empty_table)\(`,
      runs: anyOf`%\\?(?:exec|shell_exec|system|passthru|popen|proc_open|pcntl_exec|posix_kill)\( ^[^"']*\x60 new\s+[\w\\]*Process\( Process::\w Artisan::call`,
      evaluates: anyOf`%(?:eval|create_function|unserialize)\( (?:\binclude|\brequire)(?:_once)?\W+https?: base64_decode\(\q`,
      secrets: anyOf`getenv\(\) \(\$_ENV\) phpinfo\(`,
      network: anyOf`curl_(?:init|exec|setopt) (?:\bfile_get_contents|\bfopen|\bcopy)\(\s*(?:\q(?:http|ftp)|\$\w*[uU]rl) Http::(?!fake|assert|prevent|response) new\s+[\w\\]*(?:Guzzle|Aws|Stripe|S3Client)[\w\\]*\( HttpClient::create Stripe\\\w+:: (?:\bfsockopen|\bstream_socket_client|\bftp_\w+|\bssh2_\w+)\( %mail\( ->\w+\(.*\qhttps://(?!\S*example) new\s+\\?(?:PDO|mysqli)\((?!\qsqlite::memory)`,
      outside: anyOf`posix_getpwuid`,
    },
    DELETE_METHODS,
    ...IN_CODE,
  ],
};
