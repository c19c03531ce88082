#!/usr/bin/env bash
# Builds a C and a C++ game outside the checkout, by every route to the library, and holds each to the golden trace.
# One host has flags that would change Cairn's results. Takes a finished build of the static library. For x86-64 Linux.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
static_build=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

golden=$(grep '^tumble ' "$checkout/tests/golden/trace.txt" | tail -n 1)
RECKLESS='-O3 -march=native -ffast-math'

# require_none WHAT LINES
require_none() {
    if [[ -n $2 ]]; then
        printf 'Found %s:\n%s\n' "$1" "$2" >&2
        exit 1
    fi
}

# play FOLDER
play() {
    for game in "$1"/game_c "$1"/game_cpp; do
        require_none "that $game leaves the golden trace" "$(diff <("$game") - <<<"$golden")"
    done
    echo "$1: both games reach the golden hash"
}

# with_cmake FOLDER ROUTE FLAGS [SETTING...]
with_cmake() {
    cmake -S embedding -B "$1" -DROUTE="$2" -DCMAKE_C_FLAGS="$3" -DCMAKE_CXX_FLAGS="$3" "${@:4}" -Wno-dev >/dev/null
    cmake --build "$1" --parallel "$(nproc)" >/dev/null
    require_none "Cairn's tests in the host" "$(ctest --test-dir "$1" --show-only | grep ' #[0-9]')"
    require_none "a build type in the host" "$(grep '^CMAKE_BUILD_TYPE:STRING=.' "$1/CMakeCache.txt")"
    play "$1"
}

# with_pkg_config FOLDER PREFIX
with_pkg_config() {
    read -ra flags < <(PKG_CONFIG_PATH=$2/lib/pkgconfig pkg-config --cflags --libs cairn)
    mkdir "$1"
    cc embedding/game.c -o "$1/game_c" "${flags[@]}"
    c++ embedding/game.cpp -o "$1/game_cpp" "${flags[@]}"
    LD_LIBRARY_PATH=$2/lib play "$1"
}

# inspect LIBRARY
inspect() {
    objdump -d "$1" >code.txt
    nm -D --defined-only "$1" >exports.txt
    nm -D --undefined-only "$1" >imports.txt
    require_none 'fused or estimated arithmetic' "$(grep -E '\sv?(fn?m(add|sub)|rcp[ps]s|rsqrt[ps]s)' code.txt)"
    require_none 'exports outside the interface' "$(grep -v ' cairn_' exports.txt)"
    require_none 'calls that differ between C libraries' \
        "$(grep -E ' (a?sin|a?cos|sincos|a?tan|atan2|exp|log|pow|cbrt|hypot|fmin|fmax|qsort|rand)f?@' imports.txt)"
}

cp -r "$checkout/native-tests/embedding" "$checkout/native-tests/golden" .
cp embedding/game.c embedding/game.cpp

with_cmake subdirectory add_subdirectory "$RECKLESS" -DCHECKOUT="$checkout" -DBUILD_SHARED_LIBS=ON -DCAIRN_INSTALL=ON
inspect subdirectory/cairn/libcairn.so

tar -cf cairn.tar -C "$checkout" CMakeLists.txt cmake engine
with_cmake fetched FetchContent '' -DARCHIVE="$folder/cairn.tar" -DCMAKE_UNITY_BUILD=ON
cmake --install fetched --prefix nothing >/dev/null
require_none "Cairn's files in the host's installation" "$(find . -path './nothing/*')"

cmake --install subdirectory --prefix shared >/dev/null
cmake --install "$static_build" --prefix unmoved >/dev/null
mv unmoved static
for kind in static shared; do
    with_cmake "found-$kind" find_package "$RECKLESS" -DCMAKE_PREFIX_PATH="$folder/$kind"
    with_pkg_config "pkg-config-$kind" "$folder/$kind"
done
