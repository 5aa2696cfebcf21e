name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0

jobs:
  # Every test and every lint, with the playground's.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked --no-fail-fast
      - name: Install the Python package
        if: ${{ !cancelled() }}
        run: |
          python -m pip install --upgrade 'pip>=25.1'
          python -m pip install --group test
          maturin build --locked --out dist
          python -m pip install dist/*.whl
      - run: pytest
        if: ${{ !cancelled() }}
