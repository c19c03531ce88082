# Linux runs every check, as .ci/run does anywhere. The other jobs hold real Arm, macOS and Windows machines to the
# golden trace, with their own compilers.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Linux
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --shm-size=2g --security-opt seccomp=unconfined # for the browsers, and for the thread sanitizer
    timeout-minutes: 60
    env:
      HOME: /root # Firefox will not start as root in a home that is another user's
    steps:
      - name: Install Git, for the checkout
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/cache@v4
        with:
          path: ~/.cache/cairn
          key: emscripten-debian-${{ hashFiles('wasm/scripts/toolchain.js') }}
      - run: .ci/run

  other-systems:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Linux on Arm
            runner: ubuntu-24.04-arm
            targets: node native flush-to-zero scan-native
          - name: macOS
            runner: macos-14
            targets: node jsc native flush-to-zero scan-native
          - name: Windows
            runner: windows-2022
            targets: node native
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/cairn
            ~/Library/Caches/cairn
            ~/AppData/Local/cairn
          key: emscripten-${{ matrix.runner }}-${{ hashFiles('wasm/scripts/toolchain.js') }}
      - name: Put the system's JavaScriptCore on the path
        if: runner.os == 'macOS'
        run: echo /System/Library/Frameworks/JavaScriptCore.framework/Versions/Current/Helpers >> "$GITHUB_PATH"
      - run: cmake -B build/release -DCMAKE_BUILD_TYPE=Release
      - run: cmake --build build/release --config Release --parallel 4
      - run: ctest --test-dir build/release -C Release --parallel 4 --output-on-failure
      - run: npm run test:targets -- ${{ matrix.targets }}
        shell: bash
