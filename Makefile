# Every target does its own set-up. All of them use the release profile, so that polars compiles once.

CARGO ?= cargo
PYTHON ?= python3
TARGET := $(or $(CARGO_TARGET_DIR),target)
PROGRAM := $(abspath $(TARGET))/release/cgt-census
TOOLS := .venv/installed
WITH_DUCKDB := PATH="$(abspath .venv/bin):$$PATH"
PIPELINES := cancelling sums quotient literature
FUZZ_SECONDS ?= 600

.PHONY: all build atlas test lint bench fuzz test-cluster test-install

all: build
	"$(PROGRAM)" run $(PIPELINES)

build:
	$(CARGO) build --release --locked

atlas: build
	"$(PROGRAM)" run atlas

$(TOOLS): tests/python/requirements.txt
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --requirement $<
	touch $@

test: all $(TOOLS)
	$(WITH_DUCKDB) $(CARGO) test --release --locked
	$(WITH_DUCKDB) "$(PROGRAM)" check $(PIPELINES) --engine both
	$(WITH_DUCKDB) CGT_CENSUS="$(PROGRAM)" .venv/bin/pytest -q tests/python

lint: $(TOOLS)
	$(CARGO) fmt --check
	rustfmt --check --edition 2024 benches/peers/src/main.rs fuzz/*.rs
	$(CARGO) clippy --release --locked --all-targets -- -D warnings
	$(CARGO) clippy --release --locked --no-default-features -- -D warnings
	$(CARGO) clippy --locked --manifest-path benches/peers/Cargo.toml --all-targets -- -D warnings
	$(CARGO) clippy --locked --manifest-path fuzz/Cargo.toml --all-targets -- -D warnings
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy --strict examples

bench: build $(TOOLS)
	$(WITH_DUCKDB) $(CARGO) run --release --locked --manifest-path benches/peers/Cargo.toml -- "$(PROGRAM)" $(SECTIONS)

fuzz:
	fuzz/run $(FUZZ_SECONDS)

test-cluster: build
	tests/cluster/run "$(PROGRAM)"

test-install:
	tests/install/run
