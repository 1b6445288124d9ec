name: Declarant
description: Check every plugin manifest of a pull request, and say what the change asks for

inputs:
  paths:
    description: The folders to search, or manifests, one on each line
    default: .
  base:
    description: The git revision to judge against. By default, the branch that the pull request goes into
    default: ""
  lock:
    description: A lock file to judge against, in place of a revision
    default: ""
  check-args:
    description: More arguments for `declarant check`, one on each line
    default: ""
  review-args:
    description: More arguments for `declarant review`, one on each line
    default: ""
  comment:
    description: Whether to keep the report in a comment on the pull request
    default: "true"
  from-source:
    description: Whether to compile the command from this action's own commit, in place of downloading its release
    default: "false"
  token:
    description: The token that downloads the release
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Download the command
      if: inputs.from-source != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/download"'
      env:
        GH_TOKEN: ${{ inputs.token }}
        REPOSITORY: ${{ github.action_repository }}

    # A branch's name can come to mean other sources, so the cache goes by their contents.
    - name: Name the sources
      id: sources
      if: inputs.from-source == 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find . -name .git -prune -o -type f -print | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"
    - id: cache
      if: inputs.from-source == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/declarant/bin
        key: declarant-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.hash }}
    # In the action's folder, a pull request's own Cargo settings have no say.
    - name: Compile the command
      if: inputs.from-source == 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --path crates/declarant-cli \
          --root "$RUNNER_TEMP/declarant" --target-dir "$RUNNER_TEMP/declarant/target"
    # Saved at once, since a job that fails saves no cache at its end.
    - if: inputs.from-source == 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/declarant/bin
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - name: Check and review the manifests
      id: review
      shell: bash
      run: |
        echo "$RUNNER_TEMP/declarant/bin" >> "$GITHUB_PATH"
        "$GITHUB_ACTION_PATH/.github/action/review"
      env:
        PATHS: ${{ inputs.paths }}
        BASE: ${{ inputs.base }}
        LOCK: ${{ inputs.lock }}
        CHECK_ARGS: ${{ inputs.check-args }}
        REVIEW_ARGS: ${{ inputs.review-args }}

    # A pull request from a fork has no token that may comment.
    - name: Comment on the pull request
      if: >-
        !cancelled() && steps.review.outputs.comment && inputs.comment == 'true'
        && github.event.pull_request.head.repo.full_name == github.repository
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/comment"'
      env:
        GH_TOKEN: ${{ github.token }}
        COMMENT: ${{ steps.review.outputs.comment }}
        NUMBER: ${{ github.event.pull_request.number }}
