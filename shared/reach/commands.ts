// Every line of a script starts a process, so here the list is of what is tame, and anything else is reach.
import { anyOf } from "./language.ts";

/** Commands that look, print or build. The project's own code that they run is read in its own right. */
const TAME = anyOf`
  ^(?:echo|printf|cd|pushd|popd|pwd|set|shift|exit|return|break|continue|local|export|readonly|declare|unset|read|test|true|false|sleep|wait|for|case|esac|fi|done|function|shopt|getopts|type|which|date|uname|whoami|id|seq|mktemp|mkdir|touch|dirname|basename|realpath|readlink|ls|cat|head|tail|wc|sort|uniq|cut|tr|grep|rg|jq|diff|cmp|tee|stat|du|df|nproc|tput|shasum|sha256sum|column|bc|expr)(?:\s|$)
  ^command\s+-v\s ^sed\s(?!.*-i) ^awk\s(?!.*system) ^find\s(?!.*-(?:exec|ok|delete)) ^chmod\s+\+x\s
  ^git\s+(?:status|diff|log|show|rev-parse|rev-list|describe|ls-files|grep|merge-base|add|branch\s+--show-current)\b
  ^(?:tsc|tsup|tsgo|esbuild|rollup|webpack|vitest|jest|mocha|ava|eslint|prettier|biome|oxlint|stylelint|lint-staged|commitlint|husky|nyc|c8|pytest|ruff|mypy|pyright|black|isort|flake8|pylint|coverage|gofmt|goimports|golangci-lint|staticcheck|rustfmt|rspec|rubocop|phpunit|phpstan|pest|shellcheck|cc|gcc|g\+\+|clang|javac|ctest|tailwindcss)(?:\s|$)
  ^(?:vite|next|nuxt|astro|playwright|turbo(?:\s+run)?|go|cargo|dotnet|swift|mvn|gradle|\./gradlew|make|npm|pnpm|yarn|bun|deno)\s+(?:build|test|check|lint|dev|start|preview|vet|fmt|format|clippy|bench|doc|compile|typecheck|nextest)\b(?!.*(?:clean|deploy|publish))
  ^(?:vite|make)\s*$ ^(?:npm|pnpm|yarn|bun)\s+run\s+(?:build|test|check|lint|dev|format|typecheck)\b ^node\s+--test\b
  ^(?:node|bun(?:\s+run)?|tsx|ts-node|python3?|ruby|php|bash|sh)\s+(?!.*(?:reset|clean|wipe|drop|purge|nuke|deploy|seed|prod|force))[\w.][\w./-]*\.\w+\s*$`;

/** What may stand before a command's name. */
const LEAD =
  /^(?:[\s!{}]|(?:if|then|elif|else|while|until|do|time|exec|npx|bunx|cross-env|pnpm exec|uv run|poetry run|bundle exec|python3? -m)(?:\s|$)|\w{1,80}\+?=\S{0,400})*/;
const NO_COMMAND = /^(?:$|[-[:<>*\d\\]|EOF\b|""$)/;
const QUOTED = /"(?:[^"\\]|\\.){0,2000}"|'[^']{0,2000}'/g;
const SUBSTITUTION = /\$\((?!\()[^()]{1,400}|`[^`]{1,400}/g;
/** A function's heading, a pattern of `case`, arithmetic, a list and a test, none of which runs anything. */
const INERT =
  /^\s{0,80}[\w:-]{1,80}\s?\(\)|^\s{0,80}[^\s()]{1,80}\)|\$?\(\([^)]{0,200}\)\)|=\([^)$]{0,400}\)|\[\[[^\]]{0,400}\]\]|[<>]&/g;

export function runsSomething(shell: string, isOwnFunction: (name: string) => boolean): boolean {
  const unquoted = shell.replace(QUOTED, (text) =>
    text.startsWith("'") ? '""' : ['""', ...(text.match(SUBSTITUTION) ?? [])].join(";"),
  );
  const commands = unquoted
    .replace(/\$\((?:[A-Z_]{1,80})\)/g, "$VARIABLE")
    .replace(INERT, " ")
    .replace(/\)[^;|&()`]{0,400}/g, "")
    .split(/[;|&`]|\$?\(/);
  return commands.some((each) => {
    const command = each.replace(LEAD, "").trimEnd();
    if (command === '""') return /^\s*["']\$/.test(shell);
    return !NO_COMMAND.test(command) && !TAME.test(command) && !isOwnFunction(command.split(" ", 1).join());
  });
}
