import { anyOf, type Language, type Signs } from "../language.ts";
import { SYNTAX } from "../scan.ts";
import { DELETE_METHODS, IN_CODE } from "./common.ts";

export const GO: Language = {
  syntax: SYNTAX.go,
  runsInPlace: true,
  imports: [
    /^(?:import |\t)(?:(?!return)(?<whole>[\w.]{1,80}) )?"(?:[\w./-]{1,200}\/)?(?<from>[\w.-]{1,80})"$/gm,
  ],
  signs: [
    {
      deletes: anyOf`(?:\bos|\bsyscall|\bunix|\w*[fF][sS]|\broot)\.(?:Remove|Truncate|Unlink)\b \.RemoveAll\b sh\.Rm\(`,
      database: anyOf`AllowGlobalUpdate \.Unscoped\(\).*\.Delete\( (?:\bdb|\bDB|\btx)\.(?:.*\.)?Delete\( \.Delete\(\)\.Exec \.New(?:Drop|Truncate|Delete)\w*\( %m\.(?:Down|Drop)\( (?:\bsqlx?|\bgorm|\bpgx(?:pool)?|\bmongo|\bredis)\.(?:Open|Connect|MustConnect|New|NewClient)\((?!.*:memory:) testfixtures\.New \.Del\(ctx`,
      runs: anyOf`^//go:generate\s(?!(?:go\srun\s\S*)?(?:stringer|mockgen)) exec\.(?:Command|CommandContext|Cmd\{) (?:\bsyscall|\bunix)\.(?:Exec|ForkExec|Kill|Reboot) os\.(?:StartProcess|FindProcess) sh\.(?:Run|Exec|Output)\w*\( C\.system git\.(?:HardReset|CleanOptions|PushOptions)`,
      evaluates: anyOf`plugin\.Open interp\.New`,
      secrets: anyOf`(?:range\s|Join\(|Marshal\(|Print\w*\(|Log\w*\()os\.Environ\(\)`,
      network: anyOf`http\.(?:Get|Post|PostForm|Head|NewRequest\w*|DefaultClient\.\w+)\( [cC]lient\.(?:Get|Post)\(\qhttp (?:\b(?:net|tls|ssh|grpc|smtp|ftp|amqp|websocket))\.(?:Dial\w*|SendMail|NewClient)\( \.NewFromConfig\( LoadDefaultConfig\( session\.NewSession (?:\b(?:storage|github|firestore|bigquery|pubsub|elasticsearch|resty))\.New\w*\( NewForConfig\w*\( NewClientWithOpts\( \w+V1\(\)\..*\.Delete\w*\( \w+sPrune\(`,
      outside: anyOf`os\.User(?:Home|Config|Cache)Dir user\.Current homedir\.\w \.HomeDir\b xdg\.\w RecommendedHomeFile`,
    },
    DELETE_METHODS,
    ...IN_CODE,
  ],
};

export const RUST: Language = {
  syntax: SYNTAX.rust,
  imports: [/^[ \t]{0,40}(?:pub )?use (?<names>[\w\s:{},*]{1,600});/gm],
  signs: [
    {
      deletes: anyOf`remove_(?:file|dir|dir_all|dir_contents|items)\b fs_extra::\w+::remove trash::delete \.set_len\(0\) libc::(?:unlink|remove)`,
      database: anyOf`diesel::delete\( DB::destroy Migrator::(?:fresh|refresh|reset|down) Table::(?:drop|truncate) (?:\bPg|\bMySql)(?:Pool|Connection)::(?:connect|establish) \.drop\(\)\.await`,
      runs: anyOf`Command(?<!clap::Command)::new\b cmd!\s*\( run_(?:cmd|fun)! duct::\w libc::(?:system|kill|exec\w+|fork) signal::kill ResetType::Hard Exec::(?:shell|cmd)`,
      evaluates: anyOf`Library::new`,
      secrets: anyOf`env::vars(?:_os)?\(\)`,
      network: anyOf`(?:\b(?:reqwest|ureq|surf|isahc|attohttpc|minreq))::(?:blocking::)?(?:get|post|put|delete|request|Client(?:Builder)?::\w+|agent) TcpStream::connect UdpSocket::bind aws_(?:config|sdk_\w+)::[\w:]+\( kube::Client:: Docker::connect SmtpTransport:: \.(?:get|post|put|patch|delete)\(&?(?:format!\()?\qhttps?:// Easy::new`,
      outside: anyOf`home_dir\b dirs(?:_next)?::\w+\( (?:\bProject|\bBase|\bUser)Dirs:: shellexpand:: (?:cargo|rustup)_home\(`,
    },
    DELETE_METHODS,
    ...IN_CODE,
  ],
};

/** Java and Kotlin, and Groovy and Scala, which use the same libraries. */
export const JVM: Language = {
  syntax: SYNTAX.c,
  imports: [/^import (?:static )?(?<names>[\w.*]{1,200}(?: as \w{1,80})?)/gm],
  signs: [
    {
      deletes: anyOf`(?:\.|::)(?:delete\(\)|deleteIfExists|deleteOnExit|deleteExisting|deleteQuietly|forceDelete|deleteDir\b) Files?(?:\.|::)delete\b %delete[\s(]+[\w"'] (?:<|type:\s*|,\s*)Delete\b os\.remove fs\.delete\(`,
      database: anyOf`\.clean\(\) deleteFromTables Replace\.NONE SchemaUtils\.drop @Sql\b \.(?:deleteFrom|truncate)\( CLEAN_INSERT cleanBefore DriverManager\.getConnection \.remove\(\s*(?:new\s+)?Query\(\)`,
      runs: anyOf`ProcessBuilder\b getRuntime\(\) \.exec\( ProcessHandle\. DefaultExecutor\( commandLine\b %exec\s*\{ (?:<|type:\s*|,\s*)Exec\b [\]"']\.execute\( \q\s*\.?!!?\s*$ %Process\( git\.(?:push|reset|clean)\(`,
      evaluates: anyOf`ScriptEngine GroovyShell Eval\.me defineClass\( URLClassLoader\( apply\W+from\W+http`,
      secrets: anyOf`System\.getenv\(\) KeyStore\.getInstance`,
      network: anyOf`HttpClients?(?:\.(?:new|create)\w+)?\( HttpRequest\.newBuilder \.open(?:Connection|Stream)\( URL\(.*\)\.(?:read|text|with) OkHttpClient[.(] %RestTemplate\( restTemplate\.\w+\((?!\q/) WebClient\.(?:create|builder) RestClient\.(?:create|builder) %Socket\( (?:\b(?:S3|DynamoDb|Sqs|Sns|Ec2|Rds|Admin|Kubernetes)Client|\bAmazon\w+Client)(?:Builder)?[.(] StorageOptions\. Transport\.send JSch\( Jsoup\.connect Unirest\. baseURI\s*=`,
      outside: anyOf`getUser(?:Directory|Home) USER_HOME gradleUserHomeDir (?:rootDir|projectDir)\.parent`,
    },
    DELETE_METHODS,
    ...IN_CODE,
  ],
};

export const CSHARP: Language = {
  syntax: SYNTAX.c,
  imports: [
    /^(?:global )?using (?<whole>\w{1,80}) = (?<from>[\w.]{1,200});/gm,
    /^(?:global )?using static (?<from>[\w.]{1,200})(?<whole>;)/gm,
    /^(?:global )?using [\w.]{1,200};/gm,
  ],
  signs: [
    {
      deletes: anyOf`(?:\bFile|\bDirectory)\.Delete\b \.Delete\((?:true|recursive|\)) FileSystem\.Delete`,
      database: anyOf`EnsureDeleted Execute(?:Delete|Update)\w*\( \.RemoveRange\((?!\d) Respawner\b [rR]espawner\.Reset [cC]heckpoint\.Reset DropCreateDatabase Database\.Delete \.Use(?:SqlServer|Npgsql|MySql)\( new\s+(?:Sql|Npgsql|MySql)Connection\( FlushAllDatabases \.Erase\(`,
      runs: anyOf`Process\.(?:Start|GetProcess\w+) ProcessStartInfo\b new\s+Process\b Cli\.Wrap PowerShell\.Create \.Kill\( ServiceController\(`,
      evaluates: anyOf`CSharpScript\. Assembly\.Load BinaryFormatter`,
      secrets: anyOf`GetEnvironmentVariables\( ProtectedData\. X509Store\( SecretClient\(`,
      network: anyOf`new\s+(?:Http|Web|Tcp|Udp|Smtp|Rest|Ssh|Sftp|Cosmos|Arm|Blob\w*|Amazon\w+|Queue|Table\w*)Client\b HttpClient\s+\w+\s*=\s*new WebRequest\.Create \.(?:Get|Post|Put|Delete|Patch)\w*Async\(\$?\qhttp \.DeleteIfExists`,
      outside: anyOf`SpecialFolder\b Registry\.\w DriveInfo\. GetPathRoot\(`,
    },
    DELETE_METHODS,
    ...IN_CODE,
  ],
};

const LIBC: Signs = {
  deletes: anyOf`%(?:::)?(?:remove|unlink|unlinkat|f?truncate|nftw|_w?(?:unlink|remove|rmdir))\( (?:\bstd|\bfs|\bfilesystem|\bQFile)::(?:remove_all|resize_file|remove\((?!.*begin\(\))) remove_all\( (?:\bDeleteFile|\bRemoveDirectory|\bSHFileOperation)[AW]?\(`,
  runs: anyOf`%(?:std)?(?:::)?(?:system|_?popen|exec[lv]p?e?|v?fork|posix_spawnp?|kill|killpg|reboot)\( (?:\bCreateProcess|\bShellExecute(?:Ex)?|\bWinExec|\bTerminateProcess)[AW]?\( QProcess\b (?:\bbp|\bprocess)::(?:system|child)`,
  evaluates: anyOf`dlopen\( PROT_EXEC LoadLibrary`,
  secrets: anyOf`%environ[[;]`,
  network: anyOf`curl_easy_\w+\( %(?:::)?(?:socket|getaddrinfo|gethostbyname|sendto)\( (?:\bcpr|\bhttplib|\bAws)::\w tcp::(?:socket|resolver) (?:\bPQconnectdb|\bmysql_real_connect|\bredisConnect)\(`,
  outside: anyOf`getpw(?:uid|nam) wordexp\( homePath\( QStandardPaths:: SHGet\w*FolderPath Reg(?:Delete|Set)\w+\(`,
};

export const C: Language = {
  syntax: SYNTAX.c,
  imports: [
    /^#[ \t]{0,8}(?:include|import) ?[<"][^>"\n]{1,200}[>"]/gm,
    /^namespace (?<whole>\w{1,80}) = (?<from>[\w:]{1,200});/gm,
  ],
  signs: [LIBC, ...IN_CODE],
};

/** Swift, and Objective-C, which uses the same frameworks. */
export const SWIFT: Language = {
  syntax: SYNTAX.c,
  imports: [/^(?:@testable )?import \w{1,80}/gm],
  signs: [
    {
      deletes: anyOf`(?:\bremove|\btrash)Item removePersistentDomain SecItemDelete (?:\bFolder|\bFile|[fF]older)\b.*\.(?:delete|empty)\(`,
      database: anyOf`NSBatchDeleteRequest destroyPersistentStore autoRevert\( \.(?:query|schema)\(.*\.delete\( \.delete\(model: deleteRealmIfMigrationNeeded Realm\.deleteFiles eraseDatabaseOnSchemaChange \.erase\(\) \.delete\(\)`,
      runs: anyOf`%Process(?:\(|\.(?:run|launched)) NSTask\b shellOut\( \.(?:executableURL|launchPath)\b NSAppleScript \.(?:pre)?[bB]uildCommand\(`,
      evaluates: anyOf`evaluateScript\(`,
      secrets: anyOf`SecItemCopyMatching SecKeychain`,
      network: anyOf`URLSession(?:\.shared|\() \.(?:data|upload|download)Task\( AF\.\w+\( NWConnection\( HTTPClient[.(] contentsOf:\s*URL\(string CKContainer`,
      outside: anyOf`homeDirectory NSHomeDirectory [uU]serDomainMask [eE]xpandingTilde \.(?:documents?|desktop|downloads|applicationSupport|library|caches)Directory Folder\.home`,
    },
    LIBC,
    DELETE_METHODS,
    ...IN_CODE,
  ],
};
