name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: Lint, and our own guards
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: npm run lint
      - run: npm run build
      - if: github.event_name == 'pull_request'
        run: node dist/cli.js check --base "origin/$GITHUB_BASE_REF"
      - if: github.event_name != 'pull_request'
        run: node dist/cli.js check --all

  linux:
    name: Linux, Node ${{ matrix.node }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: ['20', '24']
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
        with:
          node: ${{ matrix.node }}
      - run: npm run test:unit
      - run: npm run test:live

  editor:
    name: Linux, code-server ${{ matrix.editor }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        editor: [4.99.4, 4.114.0]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: npm run test:editor
        env:
          MISSLOG_EDITOR_VERSION: ${{ matrix.editor }}
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: screenshots-${{ matrix.editor }}
          path: out/screenshots

  macos:
    name: macOS
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: npm run package
      - name: All tests but the editor's, and the three files that need bubblewrap
        run: >-
          npx mocha --parallel --jobs 2 "test/**/*.test.ts" --ignore "test/editor/**"
          --ignore test/runners/sandbox.test.ts --ignore test/live/working.test.ts --ignore test/live/evals.test.ts

  windows:
    name: Windows
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: npm run package
      - name: The installed command's whole loop, through the PowerShell hook. Most other tests need sh
        run: npx mocha test/package/tarball.test.ts test/architecture.test.ts "test/{statistics,syntaxes}/*.test.ts"
