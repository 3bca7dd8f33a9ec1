PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve teach check html refresh setup lint quick test pytest smoke mutants bench headless-shell chromium lock

serve: setup
	$(BIN)/stud8 book

teach: setup
	$(BIN)/stud8 teach

check: setup
	$(BIN)/pytest -q -n 2 --dist loadfile book

html: setup
	$(BIN)/jupyter-book build . --warningiserror --nitpick

refresh: setup
	$(BIN)/stud8 refresh book

setup: .venv/.installed

.venv/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	  "This needs Python 3.11 or later, and $(PYTHON) is %d.%d. Name another: make PYTHON=python3.12" \
	  % sys.version_info[:2])'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }
	$(BIN)/python -m pip install --no-deps --no-compile -r requirements.txt
	-$(BIN)/python -m compileall -qq -j 0 -x /tests/ .venv/lib  # on every core, which pip would not
	touch $@

node_modules/.installed: package-lock.json
	npm ci
	touch $@

headless-shell:
	@command -v chromium-headless-shell || [ "$$(id -u)" != 0 ] || ! grep -qs '^ID=debian' /etc/os-release \
	|| { apt-get update -qq && apt-get install -y -qq --no-install-recommends \
	     chromium-headless-shell fonts-dejavu-core fonts-liberation; } || true

# Debian's headless shell where we may install it, else a Chromium on PATH, else Playwright's own.
chromium: setup headless-shell
	@command -v chromium-headless-shell || command -v chromium || command -v chromium-browser \
	|| $(BIN)/playwright install --with-deps --only-shell chromium

lint: setup node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings

test:
	$(MAKE) -j 3 lint pytest

# The library is compiled first, or each of the many kernels might have to do that for itself.
# A notebook's cells share one kernel, so each file stays in one process.
pytest: setup node_modules/.installed chromium
	$(BIN)/python -m compileall -q stud8lib
	$(BIN)/pytest -n 2 --dist loadfile

# The unit tests and the chapters' stored answers, with no browser, no build and no long sweeps.
quick: setup
	$(BIN)/pytest -q -n 2 --dist loadfile tests README.md -m "not slow" --ignore tests/browser

# It needs Firefox, WebKitGTK's MiniBrowser and xvfb-run.
smoke: html
	$(BIN)/pytest tests/smoke/other_browsers.py

mutants: setup
	$(BIN)/python -m tests.mutants

bench: html chromium
	$(BIN)/python -m pip install -q -e ".[bench]"
	$(BIN)/python -m pip install -q eval7 || echo "eval7 does not build here, so it is left out."
	$(BIN)/python -m benchmarks

# Nothing here needs rfc3987-syntax, and with it every import of nbformat takes a second longer.
lock: setup
	$(BIN)/python -m pip install -q uv
	echo '-e .[test]' | $(BIN)/uv pip compile - --universal --python-version 3.11 --no-annotate \
	  --no-emit-package rfc3987-syntax --no-emit-package lark \
	  --custom-compile-command "make lock" --quiet -o requirements.txt
