# Builds a wheel for each platform, tries it, and keeps it as an artifact of the run. It publishes nothing.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, windows-2022]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          manylinux: "2_28"
          args: --release --strip --out dist
      - name: Regenerate the essays' reports from the wheel
        run: |
          python -m pip install dist/*.whl
          mkdir empty
          cd empty
          cgt-census run
          diff -r --exclude=atlas --exclude=discoveries --exclude=large-regions --exclude='literature*' ../reports reports
          python -c "import cgt_census as cgt; print(cgt.open('sums').sql('SELECT game_add(1, 1)'))"
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.system }}
          path: dist/*.whl
          if-no-files-found: error
