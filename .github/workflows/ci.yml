name: Test and build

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

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Every check
        if: runner.os == 'Linux'
        run: .ci/run
      - name: The tests that need no window # These runners cannot be relied on for OpenGL 3.3.
        if: runner.os != 'Linux'
        run: python -m pip install ".[test]" && python -m pytest -n auto -m "not window"

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: .ci/packages
      - run: python -m pip install ".[build,test]" && python -m PyInstaller -y chompoban.spec
      - run: python -m pytest tests/test_standalone.py
        env:
          CHOMPOBAN_BUILD: dist/chompoban
      # An artifact keeps neither links nor the right to execute, so the folder goes in an archive.
      - run: tar -C dist -czf chompoban.tar.gz chompoban
      - uses: actions/upload-artifact@v4
        with:
          name: chompoban-${{ runner.os }}-${{ runner.arch }}
          path: chompoban.tar.gz
          if-no-files-found: error
