#!/usr/bin/env bash
# Builds Cairn as a shared library inside a host whose flags would change its results, and inspects what comes out.
# Takes a build folder. For x86-64 Linux.
set -euo pipefail
folder=$1

# require_none WHAT LINES
require_none() {
    if [[ -n $2 ]]; then
        printf 'The library has %s:\n%s\n' "$1" "$2" >&2
        exit 1
    fi
}

cmake -S "$(dirname "$0")" -B "$folder" -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS='-O3 -march=haswell -ffast-math' >/dev/null
cmake --build "$folder" --parallel "$(nproc)" -- --quiet
library=$folder/cairn/libcairn.so
objdump -d "$library" >"$folder/code.txt"
nm -D --defined-only "$library" >"$folder/exports.txt"
nm -D --undefined-only "$library" >"$folder/imports.txt"

require_none 'fused or estimated arithmetic' "$(grep -E '\sv?(fn?m(add|sub)|rcp[ps]s|rsqrt[ps]s)' "$folder/code.txt")"
require_none 'exports outside its interface' "$(grep -v ' cairn_' "$folder/exports.txt")"
require_none 'calls that differ between C libraries' \
    "$(grep -E ' (a?sin|a?cos|sincos|a?tan|atan2|exp|log|pow|cbrt|hypot|fmin|fmax|qsort|rand)f?@' "$folder/imports.txt")"
