# Builds and tries the packages for a version's tag, and attaches them to its release. No registry is sent anything.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The pages, the crate and the extension are the same for every system.
  portable:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup default 1.95
      - name: Compare the tag with Cargo.toml
        run: |
          package=$(cargo pkgid)
          tag="v${package##*[#@]}"
          [ "$GITHUB_REF_NAME" = "$tag" ] || { echo "::error::By Cargo.toml, the tag should be $tag."; exit 1; }
      - run: packaging/release crate extension
      - run: packaging/try-packages
      - uses: actions/upload-artifact@v6
        with:
          name: pages
          path: web/embedded
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        with:
          name: packages-portable
          path: target/packages
          if-no-files-found: error

  program:
    needs: portable
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v7
        with:
          name: pages
          path: web/embedded
      - run: rustup default 1.95
      - run: packaging/release --pages-built program
      - run: packaging/try-packages
      - uses: actions/upload-artifact@v6
        with:
          name: packages-${{ matrix.system }}
          path: target/packages
          if-no-files-found: error

  # Only this job may write, and it runs none of the project's code.
  attach:
    needs: program
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: packages-*
          merge-multiple: true
      - name: Attach the packages to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum askworld-* >SHA256SUMS
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" --clobber askworld-* SHA256SUMS
          else
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes askworld-* SHA256SUMS
          fi
