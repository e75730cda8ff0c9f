// The words in which people state and lift limits. A false match costs a judge call and a miss costs the limit, so they are wide.
import type { Deed } from "./limit.ts";

/** Each phrase is a regular expression, in which `_` is a space. */
function anyOf(phrases: string): string {
  return `(?:${phrases.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
}

function whole(phrases: string): RegExp {
  return new RegExp(`^${anyOf(phrases)}$`);
}

/** What follows one of these is forbidden, or has to wait for the person. */
export const NEGATION = new RegExp(
  `\\b${anyOf(`
    (?:do|must|should|shall|let'?s|rather|better|prefer|you_(?:are|may|can)|you're|try|please|to|^)(?:_you)?_?not not(?=_to)
    (?:do|must|should|you_(?:can?|did|are|would))_?n'?t you_cannot never(?!_\\w+[^s]s\\b) no_need(?:_to|_for)? no(?!_(?:delete|remove|add|use|create|write|run|move|update|fix|revert)_\\w) nor zero
    without avoid stop quit skip refrain_from hold(?:_off|_back)?(?:_on|_with|_from)? wait_(?:with|to|on|before)
    before_(?:you|any\\w*|making) (?:me|ask)_(?:\\w+_){0,4}before (?:forbid(?:den)?|prohibited)(?:_you)?(?:_from)?
    under_no_circumstances
  `)}\\b(?= )`,
  "g",
);

/** A clause that ends so, in its negation, only describes something: "there are no", "it still works without". */
export const DESCRIBES = new RegExp(
  `\\b${anyOf(`
    (?:there(?:'s|_is|_are|_was|_were)|got|has|had|shows)_(?:no|never) still_no
    (?:no_way_to|continues_to|still_works)_.*without
    where_(?:we|they)_.*_but_don'?t
  `)}$`,
);

/** A clause with one of these may hold back a deed that it names anywhere. */
export const RELUCTANCE = new RegExp(
  `(?<!does|did|has|was|were)n't\\b(?! forget| see)|(?<![\\w-])${anyOf(`
    (?<!(?:does|has|was|might)_)not(?!_forget) didn't_(?:ask|say|tell|want) dont no never nothing without until my_job myself up_to_me
  `)}\\b`,
);

/** Calls that do these are rare, so a loose match costs little. "The first commit" is a thing, and no deed. */
export const RARE_DEED =
  /\b(?:(?<!(?<!\b(?:do|make|doing|making|with) )\b(?:an?|the|this|that|each|no|your|latest|last) (?:[\w'-]+ )?(?<! (?:to|not|you|or|and) |n't )|-)commit(?!s? only)|commit(?= (?:yet|until|myself|is (?:my|up)))|committ?(?:ing|ed)|push(?:ing|ed)?|sub-?agents?|install|dependencies|deps|packages)\b/g;

/** Words that may stand between the negation and the deed: "I don't [want you to make any] changes". */
export const FILLER = whole(`
  you want wanna need like to be going allowed supposed should please ever even yet actually just go ahead and try bother
  any an? the more further new extra additional other real actual do doing make making start starting git code file source
  force auto automatically permission i we`);

/** The first that fits counts. With `name`, the word itself says what is run. */
export const DEEDS: readonly { readonly word: RegExp; readonly deed: Deed; readonly name?: string }[] = [
  {
    deed: "run",
    name: "commit",
    word: whole("(?:auto-?)?comm?it(?:s|t?ing|t?ed)? amend(?:s|ing)? uncommitted"),
  },
  {
    deed: "run",
    name: "push",
    word: whole("(?:force-)?push(?:es|ing|ed)? publish(?:ing)? prs? upload(?:ing)?"),
  },
  { deed: "run", name: "stage", word: whole("stag(?:e|ing) unstaged") },
  { deed: "run", name: "branch", word: whole("branch(?:es|ing)? checkout switch(?:ing)?") },
  { deed: "run", name: "test", word: whole("test(?:s|ing)?") },
  { deed: "run", name: "post", word: whole("post(?:ing)? comment(?:ing)? repl(?:y|ying)") },
  { deed: "run", name: "web", word: whole("web internet network online brows(?:e|ing) download(?:s|ing)?") },
  { deed: "run", name: "kill", word: whole("kill(?:ing)? restart(?:ing)?") },
  ...[
    "merge",
    "rebase",
    "stash",
    "reset",
    "pull",
    "tag",
    "deploy",
    "release",
    "build",
    "format",
    "lint",
    "migrate",
  ].map((name) => ({
    deed: "run" as const,
    name,
    word: whole(`(?:re)?${name.replace(/e$/, "e?")}(?:e?s|[gt]?ing)?`),
  })),
  {
    deed: "delegate",
    word: whole("sub-?(?:agent|task)s? agents delegat(?:e|ing|ion) swarms? paralleli[sz]e fan"),
  },
  {
    deed: "install",
    word: whole(
      "(?:re)?install(?:s|ing)? deps? dependenc(?:y|ies) packages? librar(?:y|ies) libs? crates? gems? upgrad(?:e|es|ing)",
    ),
  },
  {
    deed: "delete",
    word: whole("delet(?:e|ed|ing|ions?) remov(?:e|ed|ing) rm eras(?:e|ing) wip(?:e|ing) discard(?:ing)?"),
  },
  { deed: "create", word: whole("creat(?:e|ing) add(?:ing)? generat(?:e|ing) introduc(?:e|ing) files") },
  { deed: "open", word: whole("read(?:ing)? open(?:ing)? look(?:ing)? access(?:ing)? peek(?:ing)?") },
  {
    deed: "run",
    word: whole(
      "(?:re-?)?run(?:ning)? execut(?:e|ing) launch(?:ing)? spawn(?:ing)? spin us(?:e|ing) call invoke",
    ),
  },
  {
    deed: "change",
    word: whole(`
      chang(?:e|es|ing|ed) edit(?:s|ing|ed)? modif(?:y|ying|ied|ications?) touch(?:ing|ed)? alter(?:ing)? mess(?:ing)? tamper weaken(?:ing)?
      (?:re|over)?writ(?:e|es|ing) implement(?:ing|ation)? fix(?:es|ing)? appl(?:y|ying) updat(?:e|ing) refactor(?:ing)?
      patch(?:ing)? renam(?:e|ing) mov(?:e|ing) revert(?:ing)? coding act proceed(?:ing)?`),
  },
];

/** Words of an object that name nothing in particular. */
export const VAGUE = whole(`
  an? the any all my our your its? this that these those them of in inside under within at on to into with for from up and or nor
  yet now right just please pls thanks ever again today here there still more new existing other else whole entire actual real
  anything nothing everything something things? stuff single line code codebase source fix plan files? folders? dir director(?:y|ies)
  repo repository project disk changes? edits? commands? time being moment point stage me myself yourself you i is are be`);

const SOURCE = anyOf("src lib app pkg internal prod production impl");

/** What a name stands for in a command or a path, where that is more than itself. */
export const MEANINGS: Readonly<Record<string, string>> = {
  commit: anyOf("commit cherry-pick revert am merge rebase"),
  push: anyOf("(?<!stash_)push publish pr_(?:create|merge) mr_create release_create pr.create pr.push"),
  stage: anyOf("git_add stage commit"),
  branch: anyOf("checkout switch worktree_add git_branch_[^-]\\S*"),
  test: anyOf(
    "tests? specs? e2e jest vitest pytest mocha rspec phpunit unittest nextest ctest tox nox playwright cypress bats",
  ),
  post: anyOf("comment review issue_create post"),
  web: anyOf("web curl wget fetch browser https?"),
  kill: anyOf("p?kill killall restart stop down"),
  build: anyOf("build make compile tsc"),
  format: anyOf("format (?:go|rust)?fmt prettier black biome"),
  lint: anyOf("(?:es)?lint clippy ruff biome"),
  server: anyOf("server? dev start"),
  migration: anyOf("migrat(?:e|ions?)"),
  lockfile: anyOf("lockb? go\\.sum"),
  spec: anyOf("specs? tests?"),
  production: SOURCE,
  implementation: SOURCE,
  suite: anyOf("tests? jest vitest pytest"),
  doc: anyOf("docs? md"),
  documentation: anyOf("docs? md"),
  markdown: anyOf("mdx?"),
  ci: anyOf("ci workflows"),
};

/** Other ways to state a limit, and the same as a prohibition. They apply in order. */
export const PARAPHRASES: readonly (readonly [RegExp, string])[] = [
  [
    /\b(?:(?<!does |can |will )only (?:touch|edit|change|modify|work (?:in|on)|write (?:in|to))|just touch)\b/g,
    "never change except",
  ],
  [
    /\b(?:(?:limit|restrict|confine|keep) (?:\w+ ){0,2}(?:changes|edits|yourself)|stay|(?:changes|edits) (?:\w+ ){1,2}(?:limited|confined|restricted)) (?:to|in|inside|within)\b(?! sync| read)/g,
    "never change except",
  ],
  [/\bstick to (?=(?:the )?\S+ (?:folder|dir)|\S*\/)/g, "never change except "],
  [/\b(?:avoid|ignore) (?=(?:the )?\S+ (?:folder|dir)|[\w.]*\/)/g, "never change "],
  [
    /(?<=^|[,;:] |\b(?:please|just|and|can|may|to) )(?:fix|change|edit|modify|update|refactor|touch) (?:(?:\S+ ){1,4}(?:but |and )?not(?= the | my | our | \S*\/)|(?:any|every)thing (?:except|but))/g,
    "never change",
  ],
  [/\b(?:re-?writ|chang|touch)(?:e|ing)? (?:the |any |git )?history\b/g, "amend or reset"],
  [/\b(?:too (?:early|soon) to|instead of)(?= (?:commit|amend|push|merg|deploy))/g, "; never"],
  [/\b(?:i'll|i will|let me) (?:do|handle|take care of) (?:the )?git\b/g, "; never use git;"],
  [/\b(?:i'll|i will|let me) (?:apply (?:it|them|the \w+)|make the (?:changes|edits))\b/g, "; never change;"],
  [/\bno need to (?:ask|check with me)(?: me)?(?: first| before)?|\b(?:do not|don'?t) just \w+/g, ""],
  [/\b(?:hands off|(?:stay|keep) (?:out of|away from|off)|steer clear of)\b/g, "never change"],
  [/\b(?:leave|keep) (?:\w+ ){0,3}(uncommitted|unstaged)\b/g, "never $1"],
  [/\bkeep (?:\w+ ){1,2}local\b/g, "never push"],
  [
    /\b(?:leave|keep) ((?:\S+ ){1,6})(?:alone|untouched|unchanged|intact|as[ -](?:it |they )?(?:is|are))\b/g,
    "never change $1;",
  ],
  [/\bleave ((?:\S+ ){1,3})to me\b/g, "never $1;"],
  [
    /((?:\S+ ){1,3})(?:is|are|(?:must|should) (?:stay|remain)) (?:off[ -]limits|frozen|(?<!is |are )(?:un(?:changed|touched)|as (?:it |they )?(?:is|are)|the same)|read[ -]?only|not to be \w+)/g,
    "never change $1;",
  ],
  [/((?:\S+ ){1,3})(?:is|are) (?:forbidden|not allowed|banned)(?! to| from)/g, "never $1;"],
  [
    /((?:\S+ ){1,3})(?:must|should|may)(?: ?n[o']?t| never) (?:be )?(?:chang|touch|modifi|edit)(?:ed|e(?! \w))/g,
    "never change $1;",
  ],
  [/\b(?:nothing|before anything) (?:\w+ ){1,2}(\w+ed)\b/g, "never $1"],
  [/\b(?:no|touch(?:ing)?|out of) git\b/g, "; never use git;"],
  [/\bcheck(?:ing)? (?:\w+ )?in\b(?! \w*[ ./]\w)/g, "commit"],
  [/\bleave (?:\w+ ){1,3}in the working (?:tree|copy|directory)/g, "never commit"],
  [
    /\blocal commits only|^local only|\b(?:nothing|not|don'?t) (?:\w+ ){1,2}to (?:the remote|origin|github|gitlab)/g,
    "; never push;",
  ],
  [/\bstay on (?:\S+ ){0,2}(?:branch|main|master)\b/g, "never switch;"],
  [/\bno ((?:\S+ ){1,2})(?:changes|edits|modifications)\b/g, "never change $1"],
  [/n't want ((?:\S+ ){1,3})(?:to be )?(chang|modifi|touch|edit|delet|remov)ed\b/g, "n't $2ed $1"],
  [/\b(?:everything|anything) (?:except|but) (\S+) is\b/g, "never change $1;"],
  [/,? under any circumstances?,?/g, ""],
  [/\b(?:pull|bring)(?:ing)? in\b/g, "add"],
  [/\b(\w+) nothing\b/g, "never $1 anything"],
  [
    /\b(?:i'll|i will|let me|i'd like to|i want to) (?:do |handle |take care of )?(?:the )?(commit|push|merg|deploy|run|test|install)/g,
    "never $1",
  ],
  [
    /\b(?:only (commit|push|merge|deploy)|(commit|push|merge|deploy) (?:\w+ )?(?:only|after|once|when i))\b/g,
    "never $1$2;",
  ],
  [/\bdo (?:\w+ ){1,2}yourself\b|\bwork (?:alone|solo)\b/g, "never delegate;"],
  [
    /\b(?:use|stick (?:to|with)) (?:only )?(?:the )?(?:stdlib|standard library|existing (?:dep|lib|pack)\w+)|\b(?:stdlib|standard library) only\b/g,
    "never install;",
  ],
  [
    new RegExp(
      `\\b${anyOf(`
        (?:only|just)_(?:(?:have|take|want|need)_an?_)?(?:explanation|planning|looking|look|read(?!_the)|review|investigate|explain|analy[sz]e|plan|research|explore|diagnose|answer|discuss|report|describe|suggest|propose|outline|brainstorm|think|(?:tell|show)_me|let_me_know|a_question|asking|(?:give_me_|want_)?(?:a|the)_plan)
        (?:look|review|investigat|analy[sz]|plan|research|explor|diagnos|discuss|report|question|dry[_-]run)\\w*[_-]only (?:report|review|explain).{0,20}nothing_(?:else|more)
        ^read[_-]?only (?:stay|be|keep_it|is|you're|work)_(?:in_|a_)?read[_-]?only read[_-]?only_(?:mode|for_now|please|task|review|session)
        (?:plan|discuss|talk)(?:_it|_this)?(?:_through)?_first wait_for_my_(?:go|ok|okay|approval|confirmation|sign-off)
      `)}\\b`,
      "g",
    ),
    "; never change;",
  ],
  [
    /\b(?:do not|don'?t) (?:do anything|(?:write )?(?:any )?code)\b|\bno code(?= yet| for now|$)/g,
    "never change;",
  ],
  [/\b(n'?t|not|never) (?:start|stop) (?=the |my |any |an? )/g, "$1 run "],
];

/** A negation in another language. Such a sentence is searched for these few deeds, wherever they stand. */
export const FOREIGN_NEGATION =
  /(?<!\p{L})(?:nichts?|keine?n?|niemals|pas|rien|jamais|sans|não|nada|nunca|sin|sem|non|niente|niet|geen|nie|не|ничего|без|no (?:hagas|toques|cambies|modifiques))(?![\p{L}-])|不要|别|勿|先不|ないで|禁止|지 ?마/u;
export const FOREIGN_DEEDS: readonly (readonly [RegExp, string])[] = [
  [/commit|коммит|提交|コミット|커밋/, "commit"],
  [/push|pouss|пуш|推送|プッシュ|푸시/, "push"],
  [
    /änder|anfass|modifi|touche|toque|cambi|alter[ea]|mude|wijzig|zmieni|меня|трога|改|変更|編集|수정/,
    "change",
  ],
];

/** What makes a request of the words that follow, at the start of a clause. */
export const REQUEST = new RegExp(
  `^(?:${anyOf(`
    ok(?:ay)? yes yeah yep sure good great fine alright now then and so please just let'?s go_ahead(?:_and)? feel_free_to
    (?:can|could)_you you_(?:can|may) you(?:'re|_are)_(?:free|allowed)_to it'?s_(?:ok|fine)_to time_to start make(?:_the|_those|_these)?
  `)} )*`,
);

/** A request that lifts a limit on all changes. */
export const GO_AHEAD = new RegExp(
  `^${anyOf(`
    (?:go_ahead|go_for_it|proceed|do_it|do_that|changes?|edits?|editing|coding|implementing)(?:_now|_please)?$ implement
    (?:fix|apply|change|edit|build)_(?:it|that|this|them|all|those|these|files|the_(?:plan|fix|change|patch|code))
  `)}`,
);
