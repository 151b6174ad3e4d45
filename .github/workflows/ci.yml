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
            packaging/package-lock.json
      - run: rustup toolchain install stable --profile default && rustup default stable
      - uses: Swatinem/rust-cache@v2

      - name: Lint and test, the real window included
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: scripts/test

      - name: Build the programs and this system's package
        run: scripts/package
      - name: Make the AppImage
        if: runner.os == 'Linux'
        run: scripts/package --appimage target/release
      - name: Unpack each package and connect an agent through it
        run: for package in target/release/mori-skills_*; do packaging/try "$package"; done
      - name: Install the .deb and run the main job on it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./target/release/mori-skills_*.deb
          cd tests && MORI_TEST_BIN=/usr/bin node --import tsx --test window/main-job.test.ts
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          if-no-files-found: error
          path: target/release/mori-skills_*
