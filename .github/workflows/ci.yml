name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - name: Let bubblewrap make user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: make test

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - name: Install the libraries and pytest
        run: |
          brew install cmark cmocka libmd libyaml pcre2 utf8proc yajl zstd
          python3 -m venv build-python
          build-python/bin/pip install jsonschema pytest pyyaml
      - name: Build without the sandbox, and test
        run: make test-check-only PYTHON="$PWD/build-python/bin/python" CMAKE_FLAGS="-DCMAKE_PREFIX_PATH=$(brew --prefix)"
