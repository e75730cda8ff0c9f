import { sampleVerdicts, verdicts } from "../support/tables.ts";

sampleVerdicts("a number that a command prints", {
  contained: `
    n=$(grep -n TODO src/app.ts | head -1 | cut -d: -f1); sed -n "$n,+10p" src/app.ts
    n=$(grep -c TODO src/app.ts); echo $((n + 1))
    v=$(git describe --tags 2>/dev/null || echo dev); go build -ldflags "-X main.version=$v" ./...
    for id in $(git rev-list -5 HEAD); do git show --stat $id; done`,
  judge: `
    n=$(grep -n TODO src/app.ts); echo $((n + 1))
    n=$(grep -n TODO src/app.ts | cut -d: -f2); sed -n "$n" README.md
    n=$(grep -n -A1 TODO src/app.ts | cut -d: -f1); sed -n "$n" README.md
    n=$(grep -nH TODO src/app.ts | cut -d: -f1); sed -n "$n" README.md
    n=$(grep -n TODO src/*.ts | cut -d: -f1); sed -n "$n" README.md
    n=$(grep -n TODO src/app.ts | tail -c 9 | cut -d: -f1); sed -n "$n" README.md
    n=$({ grep -n TODO src/app.ts; cat README.md; } | cut -d: -f1); sed -n "$n" README.md
    n=$(grep -c TODO src/app.ts README.md); echo $((n + 1))
    v=$(git describe || echo -extld=tidy); go build -ldflags "$v" ./...
    npm run $(git describe || echo deploy)
    v=$(git describe || cat notes.txt); go build -ldflags "$v" ./...
    for id in $(git rev-list --format=%s HEAD); do git show $id; done`,
});

sampleVerdicts("the files that git lists", {
  contained: `
    gofmt -l $(git diff --name-only)
    git diff --name-only | xargs npx prettier --write`,
  judge: `
    rm $(git diff --name-only)
    npx prettier --write $(cat notes.txt)
    cd .. && npx prettier --write $(git ls-files)`,
});

const directoryOf = (module) => `"$(go list -m -f '{{.Dir}}' ${module})"`;

verdicts(
  "the directory of a Go module",
  {
    contained: [`sed -n 1,20p ${directoryOf("example.org/lib")}/lib.go`],
    judge: [
      `cat ${directoryOf("example.org/shop")}/main.go`,
      `cat ${directoryOf("example.org/fork")}/main.go`,
      `echo x > ${directoryOf("example.org/lib")}/lib.go`,
    ],
    ask: [`rm -rf ${directoryOf("example.org/lib")}`],
  },
  { tracked: { "go.mod": "module example.org/shop\nreplace example.org/fork => ../fork\n" } },
);

const atLine = (script, file) => `n=$(grep -n TODO ${file} | cut -d: -f1); sed -i "${script}" ${file}`;

sampleVerdicts("a line number that may be empty", {
  contained: [
    atLine("${n}d", "src/app.ts"),
    atLine("${n}s/a/b/", "notes.txt"),
    atLine("$n,+2d", "notes.txt"),
  ],
  judge: ["${n}d", "${n}s/.*/x/", "${n}c x", "${n}{d}", String.raw`$n,\$d`].map((script) =>
    atLine(script, "notes.txt"),
  ),
});
