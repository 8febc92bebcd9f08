name: deskcheck
description: Audits a compiled conference paper, and fails if it could be desk-rejected
branding: { icon: check-circle, color: green }

inputs:
  files:
    description: The paper, its appendix and its supplements, one to a line. Without any, those in deskcheck.toml
    default: ""
  options:
    description: Further options of `deskcheck check`, one to a line, such as --stage=camera-ready
    default: ""
  sarif:
    description: Where to write the findings as SARIF
    default: deskcheck.sarif

runs:
  using: composite
  steps:
    - name: Find the version
      id: version
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        echo "hash=$(find Cargo.* build.rs src checks -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v4
      id: built
      with:
        path: ${{ runner.temp }}/deskcheck
        key: deskcheck-${{ runner.os }}-${{ runner.arch }}-${{ steps.version.outputs.hash }}
    - name: Build deskcheck
      if: steps.built.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/deskcheck"
    # Saved here, since a cache is not saved at the end of a job that a paper has failed.
    - uses: actions/cache/save@v4
      if: steps.built.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/deskcheck
        key: ${{ steps.built.outputs.cache-primary-key }}
    - name: Audit the paper
      shell: bash
      env:
        FILES: ${{ inputs.files }}
        OPTIONS: ${{ inputs.options }}
        SARIF: ${{ inputs.sarif }}
        PRIVATE: ${{ github.event.repository.private }}
      run: PATH="$RUNNER_TEMP/deskcheck/bin:$PATH" bash "$GITHUB_ACTION_PATH/.github/audit.sh"
