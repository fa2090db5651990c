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
  debian:
    name: ${{ matrix.script }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90 # for an empty cache
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, .ci/nvcc 12.1]
    container:
      image: debian:12 # the scripts install its packages, as root
      # bubblewrap and Chromium make namespaces, and the tests leave killed processes for an init to collect.
      options: --privileged --init --shm-size 1g
    env:
      XDG_CACHE_HOME: /cache
      CCACHE_DIR: /cache/ccache
      CCACHE_MAXSIZE: 1G
      CCACHE_COMPILERCHECK: content # the compilers are installed anew for each run
      CI_BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
    steps:
      - name: Install what the actions need
        run: |
          apt-get -qq update
          apt-get -qq -y install --no-install-recommends ca-certificates ccache git zstd
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # .ci/lint compares with CI_BASE
      - name: Install the course's packages
        run: ./lab --debian-packages | DEBIAN_FRONTEND=noninteractive xargs apt-get -qq -y install --no-install-recommends
      - uses: mamba-org/setup-micromamba@v2 # for .ci/toolkit
        with:
          init-shell: none
      - uses: actions/cache@v5
        with:
          path: |
            /cache/ccache
            /cache/kernelab/lint-passed
          key: ${{ matrix.script }} ${{ github.sha }}
          restore-keys: ${{ matrix.script }}
      - run: ${{ matrix.script }}

  conda:
    name: environment.yml
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - run: ./lab check --solutions && ./lab search --function himmelblau
        shell: bash -el {0} # which activates the environment
