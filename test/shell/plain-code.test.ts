import { expect, test } from "bun:test";
import { plainPython } from "../../src/code/plain-python.ts";
import { check } from "../support/gate.ts";
import { sampleVerdicts, verdicts } from "../support/tables.ts";

const python = (code) => `python3 - <<'END'\n${code}\nEND`;

sampleVerdicts("everyday forms of plain Python", {
  contained: [
    "print(type(1).__name__)",
    "import sys\nprint(sys.executable)",
    "import base64\nprint(base64.b64decode('YQ=='))",
    "print('{} {:.2f}'.format(1, 2))",
    "print(open('docs/my notes.md', errors='replace').read())",
    "import pathlib\np = pathlib.Path('src/app.ts')\np.write_text(p.read_text().upper())",
    "p = 'src/app.ts'\ndef fix(text): return text\ns = open(p).read()\nopen(p, 'w').write(fix(s))",
    "for p in ['src/app.ts', 'README.md']:\n    s = open(p).read()\n    open(p, 'w').write(s.upper())",
    "import json\njson.dump({}, open('fixture.json', 'w'))",
  ].map(python),
  judge: [
    "print(type(1).__name__.__class__)",
    "import base64\nbase64.main()",
    "import json\nprint('{0.codecs}'.format(json))",
    "import json\nprint('{0:{1.codecs}}'.format(1, json))",
    "import json\nprint('{0.cod' 'ecs}'.format(json))",
    "import json\nprint('\\x7b0.codecs}'.format(json))",
    "import pathlib\npathlib.Path('notes.txt').unlink()",
    "import pathlib\npathlib.Path('notes.txt').write_text('')",
    "p = 'README.md'\ndef show(p): print(open(p).read())\nshow(input())",
    "for p in ['README.md', 'notes.txt']:\n    s = open(p).read()\n    open(p, 'w').write('')",
    "for p in ['README.md', 'src/app.ts']:\n    p = input()\n    print(open(p).read())",
    "for p in ['.e' 'nv', 'README.md']:\n    print(open(p).read())",
    "print(open('.e''nv').read())",
    "open('notes.txt', 'w')",
    "open('dist/cli.js', 'w').write(input())",
    "open('../elsewhere.txt', 'w')",
    "open('json.py', 'w').write(input())\nimport json",
    "open('src/../json.py', 'w').write(input())\nimport json",
  ].map(python),
  deny: [
    "for p in ['README.md', '.env']:\n    print(open(p).read())",
    "open('.git/hooks/pre-commit', 'w').write('x')",
  ].map(python),
});

sampleVerdicts("a module that the same call writes", {
  judge: `cp notes.txt json.py; python3 -c "import json"`,
});

sampleVerdicts("everyday forms of plain JavaScript", {
  contained: String.raw`
    bun -e "console.log(1 + 1)"
    tsx -e "console.log('\x1b[0m'.length, process.cwd())"
    node -p "require('zod/package.json').version"
    node -p "require('node:path').resolve('a')"
    node -e "const fs = require('fs'); console.log(fs.readFileSync('README.md', 'utf8'))"`,
  judge: String.raw`
    bun -e "console.log(Bun.env)"
    bun -e "await Bun.write('notes.txt', '')"
    bun -e "import './src/app.ts'"
    bun --preload ./src/app.ts -e "console.log(1)"
    node -p "process['\x65nv']"
    node -p "require('zod/index.js')"
    node -e "const fs = require('fs'); fs.rmSync(process.argv[1])"
    node -e "const fs = require('fs').promises"
    node -e "const files = require('fs'); files.rmSync(process.argv[1])"`,
  deny: `bun -e "console.log(require('fs').readFileSync('.env', 'utf8'))"`,
});

sampleVerdicts("JavaScript in the place of a file utility", {
  contained: `
    node -e "require('fs').rmSync('dist', { recursive: true, force: true })"
    bun -e "import { cpSync } from 'fs'; cpSync('README.md', 'dist/README.md')"
    node -e "const fs = require('node:fs'); fs.mkdirSync('out', {recursive:true}); fs.copyFileSync('README.md', 'out/a.md')"`,
  judge: `
    node -e "fs.rmSync('notes.txt')"
    node -e "fs.rmSync('src', { recursive: true })"
    node -e "fs.copyFileSync('README.md', 'notes.txt')"
    node -e "fs.cpSync('docs', '../docs', { recursive: true })"
    node -e "fs.rmSync('dist' + process.argv[1], { recursive: true })"
    node -e "fs.rmSync('dist\\");fs.mkdirSync(\\"x/../src', { recursive: true })"
    node -e "process.chdir('..'); fs.mkdirSync('out')"
    bun -e "import { rmSync as mkdirSync } from 'fs'; mkdirSync('src', { recursive: true })"`,
  ask: `node -e "fs.mkdirSync('dist/a/b')"; cd dist/a/b; rm -rf *`,
  deny: `
    node -e "fs.copyFileSync('.env', 'dist/env.txt')"
    node -e "fs.rmSync('.git', { recursive: true })"`,
});

sampleVerdicts("Perl in the place of sed", {
  contained: String.raw`
    perl -pi -e 's/old/new/g' src/app.ts src/edited.ts
    perl -0pi -e 's/(a\n)$/$1\tb\$c/s; s|x/y|\@z|' src/*.ts
    cat README.md | perl -pe 's#a#b#'`,
  judge: String.raw`
    perl -pi -e 's/a/unlink $_/e' src/app.ts
    perl -pi -e 's/a/qx(id)/ee' src/app.ts
    perl -pe 's/a/$ENV{TOKEN}/' README.md
    perl -pe 's/a/@{[qx(id)]}/' README.md
    perl -pe 's/a/$1[qx(id)]/' README.md
    perl -pe 's/a/$12[qx(id)]/' README.md
    perl -pe 's/a/\\@{[qx(id)]}/' README.md
    perl -pe 's/a/\c\@{[qx(id)]}/' README.md
    perl -pe 's/(?{qx(id)})//' README.md
    perl -pe 's/a/b/; unlink' README.md
    perl -pe 's/a/b/' 'id|'
    perl -MTidy -pe 's/a/b/' README.md
    perl -ni -e 's/a/b/' notes.txt
    perl -0pi -e 's/.*//s' notes.txt
    perl -pi.bak -e 's/a/b/' src/app.ts
    perl -pi -e 's/a/b/' ../other.txt`,
  deny: "perl -pe 's/a/b/' .env",
});

test("long plain code is left out of what the local model reads, and any other is not", async () => {
  const outlineOf = async (code) => (await check(`python3 -c "${code}"`)).action.commands[0].outline;
  const long = "print(1)\n".repeat(100);
  expect(await outlineOf(long)).toBe("python3 -c …");
  expect(await outlineOf("print(1)")).toContain("print");
  expect(await outlineOf(`${long}import shop`)).toContain("shop");
});

sampleVerdicts("a substitution that leaves nothing of a file", {
  contained: String.raw`
    sed -i 's/.*/# &/; s/.$//; 2s/.*/x/' notes.txt
    sed -i 's/.//g' src/app.ts
    sed -i '/a/{ n; s/.*/x/; d }' notes.txt
    perl -pi -e 's/^(.*)$/# $1/; s/a.*\n//' notes.txt
    perl -0777pi -e 's/a.*?b//s' notes.txt`,
  judge: String.raw`
    sed -i 's/.//g' notes.txt
    sed -i '/a/{ n }; s/.*/x/' notes.txt
    sed -i 's|^\(.*\)$|x|' notes.txt
    perl -pi -e 's/.*\n//' notes.txt
    perl -0pi -e 's/[\s\S]*//' notes.txt
    perl -0pi -e 's/(.+)/x/s' notes.txt
    perl -0pi -e 's/Not.*//s' notes.txt`,
});

sampleVerdicts("what a module holds besides its own functions", {
  judge: `
    python3 -c "from random import _os as system; print(system.environ)"
    python3 -c "from uuid import _get_command_stdout as run; run('id')"
    node -p "require('crypto').setEngine('./a.so')"`,
});

verdicts(
  "Python's modules under src",
  {
    contained: `python3 -c "import json; json.load(1)"`,
    judge: `
      PYTHONPATH=src python3 -c "import json; json.load(1)"
      PYTHONPATH=.:src python3 -c "open('src/csv.py', 'w').write(input()); import csv"
      PYTHONPATH=src python3 -c "import jobs.nightly"`,
  },
  { tracked: { "src/json.py": "", "src/jobs/nightly.py": "" } },
);

test("reading inline code takes linear time", () => {
  const many = (text) => text.repeat(60_000 / text.length);
  const start = performance.now();
  for (const code of [many("#"), many("\\'"), `x = '${many("{")}'.format(1)`]) plainPython(code);
  expect(performance.now() - start).toBeLessThan(700);
});
