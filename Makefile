PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Without bytecode, each process would compile the source anew. The slow files come first in name order.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -ra -p no:schemathesis -n 3 --dist loadfile --no-loadscope-reorder

.PHONY: run test slow tour chromium lint floor pictures messages

# make run [PORT=8000] [LAN=1] [SHARE=1] [ARGS="--workers 2"]
run: .venv/installed
	@exec $(BIN)/watch-game serve $(if $(PORT),--port $(PORT)) $(if $(LAN),--lan) $(if $(filter-out 0,$(SHARE)),--share) $(ARGS)

chromium: .venv/installed-dev
	@test -n "$$CHROMIUM" || { command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
		|| $(BIN)/playwright install chromium

# A folder or a file that ARGS names is run with its slow tests.
test: chromium
	$(PYTEST) -m "not tour$(if $(findstring tests/,$(ARGS)),, and not slow)" $(ARGS)

# Many of these run against the clock, so they get a core each.
slow: chromium
	$(PYTEST) -n 2 -m "slow and not tour" $(ARGS)

# Its few tests are long, so each has a worker.
tour: chromium
	$(PYTEST) -n 4 --dist load -m tour tests/browser

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

floor: scripts/floor/node_modules/.package-lock.json
	node scripts/floor/check.js

pictures: .venv/installed-dev
	$(BIN)/python -m scripts.pictures $(ARGS)

messages: .venv/installed
	$(BIN)/python -m scripts.messages

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Watch needs Python 3.11 or newer: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv. The first time takes a minute or two."
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed

scripts/floor/node_modules/.package-lock.json: scripts/floor/package-lock.json
	cd scripts/floor && npm ci --loglevel error
