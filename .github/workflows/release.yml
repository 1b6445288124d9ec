# Builds the release files. A tag also gets a draft release, which stays private until the owner publishes it.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # The command holds templates and schemas as they are checked out.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
      - run: cargo +stable xtask dist command --target "$TARGET"
      - name: Run the command
        run: |
          tar -xzf target/dist/*.tar.gz
          ./declarant --version
      - name: Run it on Alpine
        if: runner.os == 'Linux'
        run: docker run --rm --volume "$PWD/declarant:/declarant" alpine:3 /declarant --version
      - uses: actions/upload-artifact@v4
        with:
          name: part-command-${{ matrix.target }}
          path: target/dist/*.tar.gz
          if-no-files-found: error

  # maturin's action builds for Linux in a container with an old C library, so that the wheel suits more systems.
  wheel:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, platform: "2_28" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, platform: "2_28" }
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, platform: musllinux_1_2 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, platform: musllinux_1_2 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, platform: auto }
          - { runner: macos-15, target: aarch64-apple-darwin, platform: auto }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, platform: auto }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.platform }}
          working-directory: python
          args: --release --locked --out wheels
      - name: Install the wheel
        if: ${{ !endsWith(matrix.target, '-musl') }}
        run: |
          python -m pip install python/wheels/*.whl
          python -I -c "import declarant"
          declarant --version
      - uses: actions/upload-artifact@v4
        with:
          name: part-wheel-${{ matrix.target }}
          path: python/wheels/*.whl
          if-no-files-found: error

  npm:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update
      - run: cargo +stable xtask dist npm
      - uses: actions/upload-artifact@v4
        with:
          name: part-npm
          path: target/dist/*.tgz
          if-no-files-found: error

  collect:
    needs: [command, wheel, npm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          merge-multiple: true
      - run: sha256sum declarant-* > SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: .
      - name: Draft the release
        if: github.ref_type == 'tag'
        run: |
          # The action finds its release by the version in Cargo.toml.
          if [ ! -f "declarant-${GITHUB_REF_NAME#v}-x86_64-unknown-linux-musl.tar.gz" ]; then
            echo "::error::The tag $GITHUB_REF_NAME is not the version in Cargo.toml."
            exit 1
          fi
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "" ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
