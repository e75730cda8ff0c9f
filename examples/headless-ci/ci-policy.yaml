# This file has your authority, allow rules included. Take it from the runner's image or a protected branch,
# never from the change under test.
# Try it with: omp-verdict check --policy ci-policy.yaml 'git push'
context: >-
  This is an unattended CI job on a disposable runner. The agent edits the checkout and runs its tests.
  Later steps of the job push and publish, so the agent has no reason to send anything anywhere.

rules:
  # Allow what the job cannot do without, so that it does not depend on the judge.
  - command: npm ci
    verdict: allow
  - command: npm test
    verdict: allow
    examples: { match: ["npm test -- --bail"], skip: ["npm test && npm publish"] }

  - command: git push
    verdict: deny
    reason: A later step pushes. Leave the changes in the checkout.
    examples: { match: ["git -C . push origin HEAD"], skip: ["git commit -m 'Fix the push hook'"] }
  - command: "{npm,pnpm,yarn} publish"
    verdict: deny
    reason: This job publishes nothing.
  - command: "{gh,curl,wget,ssh,scp}"
    verdict: deny
    reason: This job needs no other service. Work with what is in the checkout.
  - path: .github
    access: write
    verdict: deny
    reason: A job may not change the workflows.
