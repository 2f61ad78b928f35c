name: Release

on:
  push:
    tags: ['v*']

permissions: {}

jobs:
  ci:
    uses: ./.github/workflows/ci.yml
    permissions:
      contents: read

  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          # npm cannot install from the URL of a shallow clone.
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - name: Match the tag with the version and the changelog
        run: |
          version=$(node -p 'require("./package.json").version')
          [ "$GITHUB_REF_NAME" = "v$version" ] || { echo "::error::The tag must be v$version."; exit 1; }
          grep -qxF "## $version" CHANGELOG.md || { echo "::error::CHANGELOG.md has no section $version."; exit 1; }
      - name: Name this repository in the packages
        run: >-
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          "vsce.githubBranch=$GITHUB_REF_NAME"
      - name: Build the .vsix, and install as a stranger would
        run: npm run test:release
      - name: Pack the same build for npm
        run: npm pack --ignore-scripts
      - uses: actions/upload-artifact@v6
        with:
          name: packages
          path: |
            misslog.vsix
            misslog-*.tgz
          if-no-files-found: error

  # From here on no job checks out the project, and each holds one secret at most.
  attest:
    needs: [ci, package]
    runs-on: ubuntu-24.04
    permissions:
      attestations: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: packages
      - uses: actions/attest-build-provenance@v3
        with:
          subject-path: misslog*

  marketplace:
    needs: attest
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: '24'
      - uses: actions/download-artifact@v7
        with:
          name: packages
      - run: npx --yes --ignore-scripts @vscode/vsce@3.9.2 publish --skip-duplicate --packagePath misslog.vsix
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}

  open-vsx:
    needs: attest
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: '24'
      - uses: actions/download-artifact@v7
        with:
          name: packages
      - run: npx --yes --ignore-scripts ovsx@1.5.0 publish --skip-duplicate misslog.vsix
        env:
          OVSX_PAT: ${{ secrets.OVSX_PAT }}

  npm:
    needs: attest
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: '24'
      - uses: actions/download-artifact@v7
        with:
          name: packages
      - run: |
          registry=$(npm config get registry)
          echo "${registry#https:}:_authToken=\${NPM_TOKEN}" >> ~/.npmrc
          npm publish ./misslog-*.tgz --provenance --access public
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
