# Verifies the traces under tests/ in four shards. Add it to .gitlab-ci.yml, and set the variables
# TRICYCLE_REPOSITORY (a git URL) and TRICYCLE_COMMIT.
default:
  image: debian:12

tricycle:
  stage: build
  cache:
    key: tricycle-$TRICYCLE_COMMIT
    paths: [tricycle.deb]
  script:
    - test ! -e tricycle.deb || exit 0
    - apt-get update && apt-get install -y git
    - git clone "$TRICYCLE_REPOSITORY" tricycle && git -C tricycle checkout "$TRICYCLE_COMMIT"
    - tricycle/tools/run --version
    - cmake --build tricycle/build --target package
    - cp tricycle/build/tricycle_*.deb tricycle.deb
  artifacts:
    paths: [tricycle.deb]

verify:
  stage: test
  parallel: 4
  script:
    - apt-get update && apt-get install -y --no-install-recommends ./tricycle.deb pasmo
    - pasmo --tapbas game.asm game.tap
    - tricycle verify tests --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --junit report.xml --artifacts failures
  artifacts:
    when: always
    paths: [failures]
    reports:
      junit: report.xml
