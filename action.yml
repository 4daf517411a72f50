name: stile scan
description: Lints agents' transcripts, notebooks, Markdown and scripts, and annotates what it finds.
branding:
  icon: shield
  color: green

inputs:
  paths:
    description: Files and folders to lint, one on each line.
    required: true
  exclude:
    description: Globs to pass over, one on each line.
    default: ''
  fail-on:
    description: The mildest finding that fails the step (deny, ask, warn or never).
    default: ask
  policy:
    description: A preset or a policy file.
    default: ''
  baseline:
    description: A file made by `stile scan --write-baseline`.
    default: ''
  sarif-file:
    description: Where to write SARIF as well, for github/codeql-action/upload-sarif.
    default: ''
  html-file:
    description: Where to write the HTML report as well.
    default: ''
  stile:
    description: An installed stile to use. Without it the action builds its own, on Ubuntu.
    default: ''

runs:
  using: composite
  steps:
    - name: Build stile
      if: inputs.stile == ''
      shell: bash
      run: make -C "$GITHUB_ACTION_PATH" setup FOR=build && make -C "$GITHUB_ACTION_PATH"

    # Inputs travel in the environment, so that none is ever read as shell.
    - name: Scan
      shell: bash
      env:
        STILE: ${{ inputs.stile }}
        PATHS: ${{ inputs.paths }}
        EXCLUDE: ${{ inputs.exclude }}
        FAIL_ON: ${{ inputs.fail-on }}
        POLICY: ${{ inputs.policy }}
        BASELINE: ${{ inputs.baseline }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        HTML_FILE: ${{ inputs.html-file }}
      run: |
        scan=("${STILE:-$GITHUB_ACTION_PATH/build/stile}" scan)
        paths=()
        while read -r line; do [[ -z $line ]] || paths+=("$line"); done <<<"$PATHS"
        while read -r line; do [[ -z $line ]] || scan+=(--exclude "$line"); done <<<"$EXCLUDE"
        [[ -z $POLICY ]] || scan+=(--policy "$POLICY")
        [[ -z $BASELINE ]] || scan+=(--baseline "$BASELINE")

        report() {
          "${scan[@]}" --fail-on never --format "$1" -- "${paths[@]}" >"$2"
        }
        # The reports may lie among the paths, and are not transcripts.
        for file in "$SARIF_FILE" "$HTML_FILE"; do
          [[ -z $file ]] || scan+=(--exclude "${file##*/}")
        done
        [[ -z $SARIF_FILE ]] || report sarif "$SARIF_FILE"
        [[ -z $HTML_FILE ]] || report html "$HTML_FILE"
        "${scan[@]}" --fail-on "$FAIL_ON" --format github -- "${paths[@]}"
