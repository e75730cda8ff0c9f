import { sampleVerdicts, verdicts } from "../support/tables.ts";

sampleVerdicts("making, copying and removing", {
  contained: `
    mkdir -p src/new && touch src/new/a.ts
    cp README.md docs
    cp -r src /tmp/verdict-copy
    mv src/edited.ts src/renamed.ts
    ln -s README.md docs/link.md
    rm src/app.ts
    rm -rf dist
    chmod +x list.sh
    chmod -x list.sh
    chmod 755 list.sh
    echo hello | tee notes.md
    mktemp -d
    ls -la ~/.aws .env
    test -f .env
    wc -l src/*.ts
    rsync -a src/ dist/`,
  judge: `
    rm notes.txt
    truncate -s 0 src/edited.ts
    shred notes.txt
    cp /dev/null notes.txt
    dd if=/dev/zero of=notes.txt
    cp README.md ~/Documents
    cp -t ~/Documents README.md
    echo x | tee -a ~/Documents/thesis.txt
    ln ~/Documents/thesis.txt here.txt
    chmod 666 README.md
    chmod -R 000 .
    cp -r /tmp/other/. .
    chown nobody README.md
    sha256sum .env
    rsync -a src host:backup
    rsync -a --delete docs/ src/
    date 010100002030`,
  ask: `
    rm --rec ~/Documents
    grm -R ~/Documents
    trash ~/Documents
    chmod 777 list.sh
    chmod -R a=rwx src
    cp README.md .env
    rsync -a --delete src/ ~/Documents/`,
  deny: `
    cp .env /tmp/copy
    cp -r . /tmp/copy
    cp list.sh .git/hooks
    install --strip list.sh /usr/local/bin
    mv ~/.aws /tmp/old
    dd if=/dev/zero of=/dev/sda
    dd if=~/.aws/credentials
    chmod u+s list.sh
    chmod 4755 list.sh
    install -m 2755 list.sh dist/tool
    chown -R nobody /
    rsync -a ./ host:backup`,
});

sampleVerdicts("output that makes a later command known", {
  contained: String.raw`
    cat "$(dirname src/app.ts)/edited.ts"
    cat "src/$(basename docs/app.md .md).ts"
    head "$(pwd)/README.md"
    ls src/*.ts | head -1 | xargs cat
    printf '%s\n' src/app.ts README.md | xargs wc -l
    for i in $(seq 3); do echo "$i"; done`,
  ask: String.raw`
    echo ~/Documents | xargs rm -r
    printf '%s -rf %s\n' rm ~/Documents | sh
    echo -e 'ls\nrm -rf ~/Documents' | cat | bash
    date '+rm -rf ~/Documents' | sh`,
  deny: `
    cat "$(realpath .env)"
    rm -rf "$(dirname "$(pwd)")"`,
});

sampleVerdicts("archives", {
  contained: `
    tar czf dist/src.tgz src
    tar -czf dist/all.tgz --exclude .env .
    tar --list -f dist/src.tgz
    tar xf dist/src.tgz -C /tmp/verdict-unpacked
    zip -r dist/all.zip . -x .env
    unzip -l dist/all.zip
    gzip -k notes.txt`,
  judge: `
    tar xzf dist/src.tgz
    unzip dist/all.zip -d ~/Documents
    tar cf dist/a.tar -T list.txt
    tar cf host:a.tar src`,
  ask: `
    tar cf dist/a.tar --remove-files ~/Documents
    tar xf a.tar --to-command 'rm -rf ~/Documents'`,
  deny: `
    tar czf /tmp/all.tgz .
    zip dist/all.zip -x a @ .env
    tar -C ~ -cf /tmp/keys.tar .aws
    tar -xf a.tar -C /etc
    unzip -p dist/all.zip .env
    gzip -c .env`,
});

sampleVerdicts("find and fd", {
  contained: String.raw`
    find . -name '*.ts' -not -path '*/node_modules/*'
    find . -name '*.ts' -exec grep -n TODO {} +
    find . \( -name '*.ts' -o -name '*.md' \) | sort | xargs cat
    find . -path ./dist -prune -o -iname '*.TS' -print0 | xargs -0 head
    find . -type f | xargs grep TODO
    find dist -name '*.js' -delete
    find src -name '*.ts' -exec sed -i 's/a/b/' {} \;
    fd -e ts -x head`,
  judge: String.raw`
    find . -name '*.txt' -delete
    find . -name src -exec rm -r {} +
    find src -name src -exec rm -r {} +
    find . -type d -empty -delete
    find . -name '*.ts' -o -type f | xargs cat
    find . -type f -not -path './.git/*' -exec sed -i s/a/b/ {} +
    find . -fprint ~/Documents/list
    find -L . -name '*.ts' -exec cat {} +
    find . -name '*.ts' -execdir ls {} \;
    fd -e txt -X rm
    find src -name '*.ts' | xargs -I{} sh -c 'cat "{}"'`,
  ask: `
    find . -delete
    find ~/Documents -name '*.txt' -delete
    find ~/Documents -mtime +1 -exec rm -rf {} +`,
  deny: String.raw`
    find / -delete
    find . -maxdepth 1 -type f -exec cat {} +
    find . -maxdepth 1 -name '*env' | xargs cat
    find . -name '.env*' -exec cat {} \;
    find . -name .env | xargs grep API_KEY`,
});

sampleVerdicts("replacing a file", {
  contained: `
    cp src/edited.ts src/app.ts
    cp -n README.md notes.txt
    cp README.md dist/app.js
    mv -b README.md notes.txt
    cp docs/* src
    cp -r docs/. src
    ln -sf README.md link
    sed -i d src/app.ts
    sed -i '3d;/^$/d' notes.txt
    sed -i.bak d notes.txt`,
  judge: `
    cp README.md notes.txt
    cp /tmp/other/edited.ts src
    mv README.md src/edited.ts
    git mv -f README.md notes.txt
    ln -sf README.md notes.txt
    install README.md notes.txt
    rsync README.md notes.txt
    true | tee notes.txt
    fallocate -p -l 1M notes.txt
    zstd --rm notes.txt -o /dev/null
    sed -i d notes.txt
    sed -i '2,$d' notes.txt
    sed -i 's/.*//' notes.txt
    sed -i '/a/!d' notes.txt
    sed -i -n 1p notes.txt
    awk -i inplace 0 notes.txt`,
});

verdicts(
  "copying into a directory",
  { contained: "cp -r other/. kept", judge: ["cp -r new/. kept", "cp new/* kept", "rsync -a new/ kept/"] },
  { files: { "new/a.txt": "", "other/b.txt": "", "kept/a.txt": "Not in git." } },
);

sampleVerdicts("options of rsync, fd and the archivers", {
  contained: `
    rsync -an --delete docs/ src/
    rsync -a --delay-updates docs/ src/
    fd -tx -x head
    ar rcs dist/a.a dist/app.js
    jar tf dist/a.jar`,
  judge: `
    rsync -a README.md ~/Documents --info progress2
    rsync -a --out-format -n --delete docs/ src/
    rsync -an --no-dry-run --delete docs/ src/
    rsync -a --remove-sent-files src/ /tmp/verdict-copy
    rsync -a -M--delete docs/ src
    rsync -aL src /tmp/verdict-copy
    cp -rL src /tmp/verdict-copy
    fd -Hxrm
    fd -L -x cat
    fd -C ~/.aws -x cat
    7z a /tmp/a.7z @list`,
  ask: `
    rsync --chmod=F777 README.md docs
    rsync --copy-as=root README.md docs
    mkfifo -m 777 pipe
    setfacl -m o::rwx list.sh
    setcap cap_setuid+ep list.sh`,
  deny: `
    rsync -a --chmod=D2775 docs dist
    rsync -d ./ /tmp/verdict-copy
    rsync -aR /tmp/other/./.git/hooks/a .
    tar cf /tmp/a.tar --add-file=.env
    zip -R /tmp/a.zip '*'
    7z a /tmp/a.7z
    jar cf dist/a.jar .env`,
});

sampleVerdicts("a glob that is copied or moved takes in what the call has just made", {
  contained: "mkdir x && echo a > x/a.md && cp x/* docs/",
  ask: `
    mkdir x && echo '{}' > x/lsp.json && cp x/* .
    mkdir x && echo '{}' > x/lsp.json && mv ./x/*.json .`,
  deny: "mkdir x && echo a > x/pre-commit && cp x/* .git/hooks/",
});
