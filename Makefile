# Each target first sets up what it needs: see scripts/setup.sh and docs/install.md.

BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test lint benchmark reference swipl

demo: .venv/installed swipl
	$(BIN)/denota query example 'sign(X), on(X, building)'
	$(BIN)/denota ask example 'every man who rides a horse wears a hat'
	$(BIN)/denota space example --rules rel,sit,examples/riders/riders.pl --weight ppmi -o build/demo.space
	$(BIN)/denota neighbours build/demo.space dog
	$(BIN)/denota evaluate build/demo.space example
	@echo "To go on: . $(BIN)/activate && denota shell example"

test: .venv/installed-dev swipl
	@sh scripts/setup.sh test-tools
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/installed-dev swipl
	$(BIN)/python -m benchmarks $(ARGS)

reference: .venv/installed
	$(BIN)/python scripts/reference.py

swipl: .venv/installed
	@sh scripts/setup.sh swipl

.venv/installed: pyproject.toml
	@sh scripts/setup.sh venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q src
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@
