name: leadcheck
description: Fail on leads that are not verified, with annotations and a job summary.
inputs:
  command:
    description: "`gate` reads the committed ledger and needs no network; `verify` asks the sources first."
    default: gate
  root:
    description: The project's folder.
    default: .
  args:
    description: Further arguments, parted by spaces, such as `--doc chapter.md`.
    default: ""
  token:
    description: Raises GitHub's quota for `verify`.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    - id: restore
      if: inputs.command == 'verify'
      uses: actions/cache/restore@v5
      with:
        path: ${{ inputs.root }}/.leadcheck
        key: leadcheck-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: leadcheck-
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        COMMAND: ${{ inputs.command }}
        ROOT: ${{ inputs.root }}
        ARGS: ${{ inputs.args }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/leadcheck"
        bin="$RUNNER_TEMP/leadcheck/bin"
        if [ "$RUNNER_OS" = Windows ]; then bin="$RUNNER_TEMP/leadcheck/Scripts"; fi
        "$bin/pip" install --quiet -c "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"
        read -ra arguments <<< "$ARGS"
        if [ "$COMMAND" = verify ]; then arguments+=(--gate); fi
        "$bin/leadcheck" "$COMMAND" --root "$ROOT" --format github "${arguments[@]}"
    # actions/cache by itself saves only after a job that passed, and a failed gate has replies worth keeping.
    - if: always() && steps.restore.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ inputs.root }}/.leadcheck
        key: ${{ steps.restore.outputs.cache-primary-key }}
