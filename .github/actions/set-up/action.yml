name: Set up
description: Node, the locked dependencies, and on Linux and macOS what the tests fetch their tools with.

inputs:
  node:
    description: The version of Node
    default: '24'

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: ${{ inputs.node }}
    - run: node scripts/install.mjs
      shell: bash
    - if: runner.os != 'Windows'
      uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
        micromamba-binary-path: ${{ runner.temp }}/micromamba/micromamba
    - if: runner.os != 'Windows'
      run: echo "$RUNNER_TEMP/micromamba" >> "$GITHUB_PATH"
      shell: bash
    - name: Let bubblewrap make its namespaces, which Ubuntu forbids by default
      if: runner.os == 'Linux'
      run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      shell: bash
