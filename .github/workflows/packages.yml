name: Packages

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  packages:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            launcher: Ninegrid/bin/ninegrid-cli
          # This image has WiX 3, which jpackage needs for an .msi.
          - os: windows-2022
            launcher: Ninegrid/ninegrid-cli.exe
          - os: macos-15
            launcher: Ninegrid.app/Contents/MacOS/ninegrid-cli
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: '17'
          cache: maven
      - name: Install what the app's trial run needs
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libgtk-3-0t64 fonts-dejavu-core
      - name: Build
        run: mvn --batch-mode --no-transfer-progress -Dquick -DskipTests -Ppackages package
      - name: Run the app's command line
        run: target/packages/${{ matrix.launcher }} map check assets/src/main/resources/dev/ninegrid/assets/maps/town.tmx
      - name: Keep the installer
        uses: actions/upload-artifact@v4
        with:
          name: ninegrid-${{ runner.os }}
          path: |
            target/packages/*.deb
            target/packages/*.msi
            target/packages/*.dmg
          if-no-files-found: error
      - name: Keep the archives, which are for every system
        if: runner.os == 'Linux'
        uses: actions/upload-artifact@v4
        with:
          name: ninegrid-archives
          path: target/packages/*.zip
          if-no-files-found: error
