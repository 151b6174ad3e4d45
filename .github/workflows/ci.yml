name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      CARGO_TARGET_DIR: ${{ github.workspace }}/target
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
          cache-dependency-path: |
            ui/package-lock.json
            tests/package-lock.json
      - run: rustup toolchain install stable --profile default && rustup default stable
      - uses: Swatinem/rust-cache@v2

      - name: Lint and test, the real window included
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: scripts/test

      - name: Build the programs
        run: scripts/build
      - name: Build the package, install it and run the main job on it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes "$(scripts/package target/release)"
          cd tests && MORI_TEST_BIN=/usr/bin node --import tsx --test window/main-job.test.ts
      - uses: actions/upload-artifact@v4
        with:
          name: mori-skills-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/release/*.deb
            target/release/mori-skills
            target/release/mori-skills-app
            target/release/mori-skills*.exe
