# A thin front for CMake. `make help` lists the targets.
PREFIX ?= /usr/local
BUILD ?= build
PYTHON ?= /usr/bin/python3
JOBS ?= $(shell nproc 2>/dev/null || echo 2)
FUZZ_SECONDS ?= 30
CMAKE_FLAGS ?=
FOR ?= build
AGENTS ?= all
NPM_FLAGS ?=
# STILE_DATA, in the environment, may name a folder of extra data for tests and benchmarks.
CORPUS ?= $(if $(STILE_DATA),$(STILE_DATA)/corpus/ordinary.jsonl)
TRANSCRIPTS ?= $(if $(STILE_DATA),$(STILE_DATA)/corpus/transcripts)

.PHONY: all setup configure demo test test-check-only test-threads test-frameworks test-powershell test-agents test-packages lint coverage fuzz bench install package clean help

all: configure ## an optimised build/stile
	cmake --build $(BUILD) --parallel $(JOBS) --target stile

setup: ## install what the build needs; or FOR="test lint fuzz bench package coverage"
	@tools/setup --install $(FOR)

configure:
	@tools/setup build
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)

demo: ## install what is missing, and take an agent's reply through the gate and the sandbox
	@tools/setup --install build
	@$(MAKE) --no-print-directory all
	@examples/demo/demo $(BUILD)/stile

test: ## install what is missing, and run every test
	@tools/setup --install build test
	@$(MAKE) --no-print-directory configure tests/mcp/node_modules node/dist
	cmake --build $(BUILD) --parallel $(JOBS)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure
	STILE=$(abspath $(BUILD))/stile $(PYTHON) -m pytest $(PYTEST_FLAGS)

# What the macOS command is made of, with the tests that need no sandbox.
CHECK_ONLY_TESTS = check_only platforms released scan scan_reports
test-check-only: ## the build without the sandbox, unoptimised
	@tools/setup build
	cmake -S . -B build-check-only -DSTILE_SANDBOX=OFF -DCMAKE_BUILD_TYPE=None $(CMAKE_FLAGS)
	cmake --build build-check-only --parallel $(JOBS)
	ctest --test-dir build-check-only --parallel $(JOBS) --output-on-failure --no-tests=error
	build-check-only/stile rules test --policy default
	STILE=$(abspath build-check-only)/stile STILE_CHECK_ONLY=1 $(PYTHON) -m pytest $(PYTEST_FLAGS) \
		$(CHECK_ONLY_TESTS:%=tests/cli/test_%.py) tests/cli/test_cases.py::test_verdicts tests/cli/hook/test_protocols.py

test-threads: ## the library's threads, under ThreadSanitizer
	@tools/setup build
	cmake -S . -B build-threads -DSTILE_SANITIZE=thread -DCMAKE_BUILD_TYPE=RelWithDebInfo $(CMAKE_FLAGS)
	cmake --build build-threads --parallel $(JOBS) --target library_threads_test
	ctest --test-dir build-threads --output-on-failure --no-tests=error -R library_threads

test-frameworks: configure ## the Python adapters, in the real frameworks that conda-forge has
	@echo "Installing tests/python/frameworks.txt with micromamba into $(BUILD)/frameworks"
	micromamba create -q -y -p $(abspath $(BUILD))/frameworks -c conda-forge -f tests/python/frameworks.txt
	cmake --build $(BUILD) --parallel $(JOBS) --target stile stile_wheel
	STILE=$(abspath $(BUILD))/stile STILE_FRAMEWORKS="langchain langchain_core" \
		$(BUILD)/frameworks/bin/python -m pytest tests/python/test_frameworks.py tests/python/test_documentation.py

test-powershell: configure ## generated programs, in the real PowerShell that conda-forge has
	@echo "Installing PowerShell with micromamba into $(BUILD)/powershell"
	micromamba create -q -y -p $(abspath $(BUILD))/powershell -c conda-forge powershell=7.6.6
	cmake --build $(BUILD) --parallel $(JOBS) --target stile differential_patterns
	STILE=$(abspath $(BUILD))/stile STILE_PWSH=$(abspath $(BUILD))/powershell/bin/pwsh \
		$(PYTHON) -m pytest tests/differential/test_powershell.py

# `npm ci` would refuse the lock file, which lacks some agents' builds for other platforms.
test-agents: all ## the hook in the real coding agents, offline; or AGENTS="claude codex"
	@tools/setup test
	@echo "Installing the agents with npm into tests/agents/node_modules"
	cd tests/agents && npm install --no-save --ignore-scripts --no-audit --no-fund $(NPM_FLAGS)
	STILE=$(abspath $(BUILD))/stile STILE_AGENTS="$(AGENTS)" $(PYTHON) -m pytest tests/agents

test-packages: package ## install each package outside the checkout, and use it
	@tools/setup test
	STILE=$(abspath $(BUILD))/stile STILE_DIST=dist $(PYTHON) -m pytest tests/packages/test_packages.py

tests/mcp/node_modules: tests/mcp/package-lock.json
	@echo "Installing the official MCP client with npm into $@"
	cd tests/mcp && npm ci --ignore-scripts --no-audit --no-fund

node/node_modules: node/package-lock.json
	@echo "Installing TypeScript, ESLint and the AI SDK with npm into $@"
	cd node && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

node/dist: node/node_modules $(wildcard node/src/*.ts)
	cd node && rm -rf dist && node_modules/.bin/tsc

lint: configure node/node_modules ## formatters, linters and the include order
	@tools/setup lint
	tools/lint $(BUILD)

coverage: ## the line coverage of src/ under the tests
	tools/coverage

fuzz: ## every fuzzer, for FUZZ_SECONDS each
	@tools/setup build fuzz
	fuzz/run $(FUZZ_SECONDS)

bench: all ## speed, side by side with baselines
	@tools/setup bench
	cmake --build $(BUILD) --parallel $(JOBS) --target bench_empty bench_parse
	$(PYTHON) bench/check.py $(BUILD) $(if $(CORPUS),--corpus $(CORPUS))
	$(PYTHON) bench/growth.py $(BUILD)
	$(PYTHON) bench/disk.py $(BUILD)
	$(PYTHON) bench/sandbox.py $(BUILD)
	$(PYTHON) bench/session.py $(BUILD)
	$(if $(TRANSCRIPTS),$(PYTHON) bench/scan.py $(BUILD) $(TRANSCRIPTS) --memory)

install: configure ## the command, library, manual and completions, under PREFIX
	cmake --build $(BUILD) --parallel $(JOBS) --target stile_installable
	cmake --install $(BUILD) --prefix $(PREFIX)
	@echo "Running code needs bubblewrap; \`stile doctor\` checks it."

package: configure node/dist ## a .deb, tarballs for Linux and macOS, a wheel and an npm package, in dist/
	@tools/setup package
	packaging/build $(BUILD)

clean: ## remove everything that was built
	rm -rf build build-* dist node/dist

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile
