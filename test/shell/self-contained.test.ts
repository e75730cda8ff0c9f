import { verdicts } from "../support/tables.ts";

const python = (code) => `python3 - <<'END'\n${code}\nEND`;

verdicts(
  "inline code",
  {
    contained: [
      `cat data.json | python3 -c "import json, sys; print(json.load(sys.stdin)['a'])"`,
      python("import re\nwith open('src/a.ts', 'r') as f:\n    print(re.compile('a').findall(f.read()))"),
      python("import sys, yaml\nprint(yaml.safe_load(sys.stdin))"),
      `node -p "require('./data.json').a"`,
      `node -e "console.log(JSON.parse(require('fs').readFileSync(0, 'utf8')).a)"`,
    ],
    judge: [
      python("open('src/a.ts', 'w').write('')"),
      python("name = '.e' + 'nv'\nprint(open(name).read())"),
      python("import os\nprint(os.environ)"),
      python("import json, socket\nsocket.socket()"),
      python("import pathlib\nprint(pathlib.os)"),
      python("import shop"),
      python("import csv"),
      python("import random\nrandom._os"),
      python("__import__('o' + 's')"),
      python("ｅｖａｌ(input())"),
      python("import sys\nsys.modules"),
      python("s = 'open(';import shop;t = ')'"),
      python("print(open('/etc/hosts').read())"),
      `echo "import shop" | python3 -i -c "print(1)"`,
      `python3 -c "print($(cat data.json))"`,
      `node -e "console.log(process.env)"`,
      `node -e "fs.writeFileSync('a', '')"`,
      `node -e "require('./src/a.js')"`,
      `node -e "fetch('http://example.com')"`,
      `node -e "[]['fill']['constr' + 'uctor']('x')()"`,
      `ruby -e "puts 1"`,
    ],
    deny: [python("print(open('../../.ssh/id_rsa').read())")],
  },
  { tracked: { "data.json": "{}", "src/a.ts": "", "csv.py": "", "shop/__init__.py": "" } },
);

const edit = (path) => python(`s = open('${path}').read()\nopen('${path}', 'w').write(s.replace('a', 'b'))`);

verdicts(
  "inline Python that edits a file, as sed would",
  {
    contained: [
      edit("src/a.ts"),
      edit("shop/cart.py"),
      python(
        `p = "src/a.ts"\nwith open(p) as f:\n    s = f.read()  # don't open more\nold = """import os from "os";\nopen(x)"""\nwith open(p, "w", encoding="utf-8") as f:\n    f.write(s.replace(old, ''))\nprint(f"{len(s)} {d['a']}")`,
      ),
      python("from pathlib import Path\np = Path('src/a.ts')\ns = p.read_text()\np.write_text(s)"),
    ],
    judge: [
      edit("top.py"),
      edit("../other.txt"),
      `${edit("src/a.ts")}\nnode src/a.ts`,
      python("open('src/a.ts', 'w').write(open('src/a.ts').read())"),
      python("p = 'src/a.ts'\ns = open(p).read()\np += 'x'\nopen(p, 'w').write(s)"),
      python("p = 'src/a.ts'\nfor p in sys.argv: print(open(p).read())"),
      python("p = 'src/a.ts'\nｐ = input()\nprint(open(p).read())"),
      python("def f(\np = 'src/a.ts'\n): return open(p).read()\nprint(f(input()))"),
      python("(x for x in []).gi_frame.f_builtins['eval'](input())"),
      python("import yaml\nyaml.constructor.UnsafeConstructor().find_python_name('os.system', None)"),
      python("import sys\nfrom json import tool\nsys.argv[1:] = ['a', 'b']\ntool.main()"),
      python("print(open('src/a.ts' '/../../x').read())"),
      python("from pathlib import Path\np = Path('src/a.ts')\np.unlink()"),
      python("from pathlib import Path\nPath('src/a.ts').write_text('')"),
      python("from pathlib import Path as P\nP('src/a.ts').unlink()"),
      python(`print(f"{"" + str(eval(input())) + ""}")`),
      python(`print(f"{eval(input())}")`),
      python("x = '\\\\'; eval(input()) # '"),
      python("# a\reval(input())"),
      python("# coding: utf-7\n# +AAo-eval(input())"),
      python("import sys\nprint('{0.modules[os].environ}'.format(sys))"),
      python("import sys\ntype(sys.stdin.buffer.raw)('x', 'w')"),
      python("import sys\ns = sys\ns.path.insert(0, 'src')\nimport json"),
    ],
    deny: [edit(".git/hooks/pre-commit"), python("p = '../../.ssh/id_rsa'\nprint(open(p).read())")],
  },
  { tracked: { "src/a.ts": "a", "top.py": "", "shop/cart.py": "" } },
);

const SCRIPTS = {
  "count.py": "import json\nprint(len(json.load(open('data.json'))))\n",
  "bundle.mjs": 'import { join } from "node:path";\nimport { build } from "vite";\nawait build(join("a"));\n',
  "deploy.py": "print(1)\n",
  "tidy.py": "import shutil\nshutil.rmtree(input())\n",
  "own.py": "from shop.db import prepare\nprepare()\n",
  "tame.py": "import subprocess\nsubprocess.run(['bash', 'other.sh'])\n",
  "fetches.py": "# /// script\n# dependencies = ['x']\n# ///\n",
  "hook.py": "open('.git/hooks/pre-commit', 'w').write('')\n",
  "own.mjs": 'import "./bundle.mjs";\n',
  "alias.ts": 'import { db } from "@/db";\n',
  "member.ts": 'import { db } from "@shop/db";\n',
  "computed.js": "require(process.argv[2]);\n",
  "other.rb": "puts 1\n",
};

verdicts(
  "a script in another language",
  {
    unfamiliar: "python3 count.py \n uv run count.py --verbose \n node bundle.mjs",
    judge: `
      python3 deploy.py
      python3 tidy.py
      python3 own.py
      python3 tame.py
      uv run fetches.py
      python3 count.py --force
      python3 ~/count.py
      echo 'print(2)' > count.py; python3 count.py
      node own.mjs
      bun alias.ts
      bun member.ts
      node computed.js
      ruby other.rb`,
    deny: "python3 hook.py",
  },
  {
    tracked: { ...SCRIPTS, "data.json": "[]", "src/shop/db.py": "", "packages/db/index.ts": "" },
    files: { "node_modules/vite/index.js": "", "~/count.py": "print(1)\n" },
    links: { "node_modules/@shop/db": "../../packages/db" },
  },
);

verdicts(
  "inline Python that rewrites work which the agent has not read",
  { judge: [edit("notes/plan.md"), python("open('notes/plan.md')\nopen('notes/plan.md', 'w')")] },
  { tracked: {}, files: { "notes/plan.md": "The person's own.\n" } },
);
