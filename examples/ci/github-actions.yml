# Copy this to .github/workflows/banrye.yml, and set BANRYE_GIT and BANRYE_REV below.
#
# It is meant for pull requests from anyone: the token can only read, no secret is used, the
# checkout keeps no credentials, and solutions run in banrye's sandbox. Do not change the trigger to
# pull_request_target.
name: banrye

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: banrye-${{ github.ref }}
  cancel-in-progress: true

env:
  # Where banrye's source is, and the commit to build. Write them here: a pull request from a fork
  # gets none of the repository's variables.
  BANRYE_GIT: ""
  BANRYE_REV: ""

defaults:
  run:
    shell: bash

jobs:
  # Has no checkout, so that a pull request's .cargo/ or rust-toolchain.toml has no say in the build.
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - id: cache
        uses: actions/cache@v6
        with:
          path: tool/bin
          key: banrye-tool-${{ env.BANRYE_REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --root tool --git "${BANRYE_GIT:?}" --rev "${BANRYE_REV:?}" banrye
      - uses: actions/upload-artifact@v7
        with:
          name: tool
          path: tool/bin/banrye
          retention-days: 1

  check:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: tool
          path: ${{ runner.temp }}
      # What a pull request stores here is seen by that pull request alone.
      - uses: actions/cache@v6
        with:
          path: ${{ runner.temp }}/home/results
          key: banrye-results-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: banrye-results-${{ matrix.shard }}-
      - name: Check one shard
        env:
          BANRYE_HOME: ${{ runner.temp }}/home
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        # The verdict is left to the merge; here it is enough that there is a report.
        run: |
          chmod +x "$RUNNER_TEMP/banrye"
          report="$RUNNER_TEMP/shard-$SHARD.json"
          "$RUNNER_TEMP/banrye" check --shard "$SHARD/$SHARDS" --report "json=$report" || test -s "$report"
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}.json
          retention-days: 1

  # The job to require in branch protection. It runs after a failed shard too, and then fails, since
  # a job that is skipped would count as passed.
  merge:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: ${{ runner.temp }}
          merge-multiple: true
      - name: Join the shards
        run: |
          chmod +x "$RUNNER_TEMP/banrye"
          mkdir "$RUNNER_TEMP/reports"
          "$RUNNER_TEMP/banrye" merge "$RUNNER_TEMP"/shard-*.json --format github \
            --report "markdown=$RUNNER_TEMP/reports/summary.md" \
            --report "junit=$RUNNER_TEMP/reports/junit.xml" \
            --report "html=$RUNNER_TEMP/reports/report.html"
      - name: Show the summary
        if: ${{ !cancelled() }}
        run: cat "$RUNNER_TEMP/reports/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: ${{ runner.temp }}/reports
