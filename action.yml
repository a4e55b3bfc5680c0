name: hooklint
description: Check that Kubernetes webhooks, Services, certificates and CRDs are wired to each other.

inputs:
  paths:
    description: Files and folders to lint, one a line. By default, the whole working directory.
    default: ""
  working-directory:
    description: Where to run.
    default: .
  kubernetes-version:
    description: The target release, such as "1.34", or a range, such as "1.28-1.36".
    default: ""
  since:
    description: A git revision. Report only the findings that are new since the merge base with it.
    default: ""
  fail-on:
    description: The mildest level that fails the step (error, warning, note or never).
    default: ""
  strict:
    description: If "true", fail when a bundle could not be checked.
    default: "false"
  sarif-file:
    description: Also write a SARIF report to this file.
    default: ""
  job-summary:
    description: If "true", also write a Markdown summary to the job's page.
    default: "false"
  arguments:
    description: More arguments, one a line.
    default: ""

# Inputs reach the shell only as variables: text that is pasted into a script would be run.
runs:
  using: composite
  steps:
    - name: Install the build packages
      shell: bash
      run: |
        if ! command -v hooklint >/dev/null && command -v apt-get >/dev/null &&
          ! { command -v cmake && command -v make && pkg-config --exists yaml-0.1 libfyaml libcmark libcrypto libarchive; } &>/dev/null; then
          as_root=()
          [ "$(id -u)" = 0 ] || as_root=(sudo)
          "${as_root[@]}" apt-get update -qq
          "${as_root[@]}" apt-get install -qq --yes --no-install-recommends \
            gcc libc6-dev cmake make pkg-config libyaml-dev libfyaml-dev libcmark-dev libssl-dev libarchive-dev
        fi

    - name: Lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_KUBERNETES_VERSION: ${{ inputs.kubernetes-version }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_JOB_SUMMARY: ${{ inputs.job-summary }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
      run: |
        binary=$(command -v hooklint || "$GITHUB_ACTION_PATH/scripts/build-once")
        arguments=(--format github)
        [ -z "$INPUT_KUBERNETES_VERSION" ] || arguments+=(--kubernetes-version "$INPUT_KUBERNETES_VERSION")
        [ -z "$INPUT_SINCE" ] || arguments+=(--since "$INPUT_SINCE")
        [ -z "$INPUT_FAIL_ON" ] || arguments+=(--fail-on "$INPUT_FAIL_ON")
        [ "$INPUT_STRICT" != true ] || arguments+=(--strict)
        [ -z "$INPUT_SARIF_FILE" ] || arguments+=(--format "sarif=$INPUT_SARIF_FILE")
        if [ "$INPUT_JOB_SUMMARY" = true ]; then
          # hooklint replaces the file that it writes, and the runner's file is only to be added to.
          summary=$(mktemp)
          trap 'cat "$summary" >>"$GITHUB_STEP_SUMMARY"; rm -f "$summary"' EXIT
          arguments+=(--format "markdown=$summary")
        fi
        while read -r line; do
          [ -z "$line" ] || arguments+=("$line")
        done <<<"$INPUT_ARGUMENTS"$'\n--\n'"$INPUT_PATHS"
        "$binary" "${arguments[@]}"
