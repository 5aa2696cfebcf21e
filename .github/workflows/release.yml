# A tag such as v0.2.0 gets a draft release, with the command and the wheel for each system.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest Linux on offer, since a binary needs the C library that it was built with.
          - { system: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build the command
        env:
          NAME: moonring-${{ github.ref_name }}-${{ matrix.target }}
        run: |
          cargo build --locked --release
          test "$(target/release/moonring --version)" = "moonring ${GITHUB_REF_NAME#v}"
          target/release/moonring maze audit examples/levels/moonrise.txt
          mkdir dist "$NAME"
          program=target/release/moonring format=gztar
          if [[ $RUNNER_OS == Windows ]]; then program+=.exe format=zip; fi
          cp -R "$program" README.md CHANGELOG.md LICENSE-* docs examples "$NAME"
          python -c "import shutil; shutil.make_archive('dist/$NAME', '$format', '.', '$NAME')"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out dist --target-dir target/wheel
          manylinux: "2014"
          rust-toolchain: "1.95"
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -c "from moonring import maze; assert maze.solve('f0.F..1').steps == 7"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
