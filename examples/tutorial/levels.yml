name: levels
on: [push, pull_request]
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: cargo install --locked --git https://github.com/OWNER/moonring moonring
      - run: moonring maze audit --legend keep.toml --time-limit 60 --annotate github -- *.tmx
