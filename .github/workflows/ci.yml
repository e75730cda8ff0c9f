name: CI

on:
  push:
    branches: [main]
  pull_request:
  # omp changes whether or not this project does.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.omp }} omp
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # Set-up installs the oldest supported one.
        omp: [oldest, latest]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install the latest omp
        if: matrix.omp == 'latest'
        run: |
          npm install --prefix "$RUNNER_TEMP/omp" --ignore-scripts @oh-my-pi/pi-coding-agent@latest
          echo "TEST_OMP=$RUNNER_TEMP/omp/node_modules/@oh-my-pi/pi-coding-agent/dist/cli.js" >> "$GITHUB_ENV"
      - run: .ci/run
      - run: npm run demo
