# Verifies the traces under tests/ in four shards. Copy it to .github/workflows/traces.yml, and set
# the repository variables TRICYCLE_REPOSITORY (a git URL) and TRICYCLE_COMMIT.
name: Traces
on: [push, pull_request]
permissions:
  contents: read

jobs:
  tricycle:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - id: cache
        uses: actions/cache@v4
        with:
          path: tricycle.deb
          key: tricycle-${{ vars.TRICYCLE_COMMIT }}
      - name: Build Tricycle
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          REPOSITORY: ${{ vars.TRICYCLE_REPOSITORY }}
          COMMIT: ${{ vars.TRICYCLE_COMMIT }}
        run: |
          apt-get update && apt-get install -y git
          git clone "$REPOSITORY" tricycle && git -C tricycle checkout "$COMMIT"
          tricycle/tools/run --version
          cmake --build tricycle/build --target package
          cp tricycle/build/tricycle_*.deb tricycle.deb
      - uses: actions/upload-artifact@v4
        with:
          name: tricycle
          path: tricycle.deb

  verify:
    needs: tricycle
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: tricycle
      - run: apt-get update && apt-get install -y --no-install-recommends ./tricycle.deb pasmo
      - name: Build the program
        run: pasmo --tapbas game.asm game.tap
      - name: Verify
        run: >
          tricycle verify tests --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --junit report.xml --artifacts failures
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: traces-${{ matrix.shard }}
          path: |
            report.xml
            failures
