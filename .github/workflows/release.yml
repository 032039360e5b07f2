name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # So that Windows needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      PYTHONUTF8: "1"
    steps:
      - run: git config --global core.longpaths true
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # On Linux it builds in a manylinux image, so that the binary runs on older distributions.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.95"
          manylinux: 2_28
          args: --release --locked --out wheels
      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          python mcp/clients/test_installed.py onecarta corpora/demo/designer
      - name: Archive its binary
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir dist "onecarta-$TARGET"
          cp -r unpacked/*.data/scripts/onecarta* LICENSE licenses README.md README.ru.md docs "onecarta-$TARGET"
          chmod +x "onecarta-$TARGET"/onecarta*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/onecarta-$TARGET.zip" "onecarta-$TARGET"
          else
            tar -czf "dist/onecarta-$TARGET.tar.gz" "onecarta-$TARGET"
          fi
          cp wheels/*.whl dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum onecarta-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" onecarta-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --draft --generate-notes
