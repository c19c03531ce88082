#!/bin/sh
# Fuzzes each target in turn, and stops at the first fault: native-tests/fuzz/campaign.sh [SECONDS [TARGET...]]
# What it learns is kept in build/fuzz/corpus, and an input that fails is written to build/fuzz/faults.
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:-600}
if [ $# -gt 1 ]; then
    shift
else
    set --
    for source in native-tests/fuzz/*_target.c; do
        set -- "$@" "$(basename "$source" _target.c)"
    done
fi

cmake --preset fuzz
cmake --build --preset fuzz --parallel "$(getconf _NPROCESSORS_ONLN)"
programs=build/fuzz/native-tests/fuzz
for target in "$@"; do
    corpus=build/fuzz/corpus/$target
    mkdir -p "$corpus" build/fuzz/faults
    "$programs/fuzz_replay" "$target" --write "$corpus"
    if [ -d "native-tests/fuzz/corpus/$target" ]; then
        cp "native-tests/fuzz/corpus/$target"/* "$corpus"
    fi
    "$programs/fuzzer" --target="$target" -max_total_time="$seconds" -malloc_limit_mb=256 -print_final_stats=1 \
        -mutate_depth=2 -artifact_prefix="build/fuzz/faults/$target-" "$corpus"
done
