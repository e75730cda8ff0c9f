# Told to the judge with every call.
context: I work alone on these projects. Local databases and Docker containers hold only test data.

rules:
  # An allow spares the judge a command that you trust. It never passes what the built-in floor stops.
  - command: npm ci
    verdict: allow
    examples: { match: ["npm ci"], skip: ["npm ci && npm publish"] }
  - command: uv sync
    verdict: allow
  - command: docker compose {up,stop,ps,logs}
    verdict: allow
    examples: { match: ["docker compose up -d"], skip: ["docker compose down --volumes"] }

  # An ask is always put to you, whatever the judge would have said.
  - command: "{npm,pnpm,yarn,bun,cargo,uv} publish"
    verdict: ask
    reason: A published version cannot be taken back.
    examples: { match: ["npm run build && npm publish"], skip: ["npm pack"] }
