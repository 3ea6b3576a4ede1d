name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      # The container's root does not own the checkout.
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run
