#!/usr/bin/env bash
# Checks the working folder in shards through GNU parallel, and joins their reports.
#
#   parallel.sh SHARDS [OPTIONS FOR PARALLEL...]
#   parallel.sh 4                                        on this machine
#   parallel.sh 4 --sshlogin one,two --workdir "$PWD"    on machines that have banrye and this checkout
#
# Budgets and paths come from banrye.toml. The exit status is that of `banrye check`.
set -euo pipefail

shards=${1:?usage: parallel.sh SHARDS [OPTIONS FOR PARALLEL...]}
shift
reports=$(mktemp -d)
trap 'rm -r "$reports"' EXIT

# Each shard uses all cores of its machine, so a machine takes one at a time. A failing solution is
# no reason to stop, and merge refuses to go on if a shard has left no report.
seq "$shards" | parallel --jobs 1 --results "$reports/{}.report" "$@" \
    banrye check --shard "{}/$shards" --format json > /dev/null || true

banrye merge "$reports"/*.report
