# make run ARGS="--host 0.0.0.0" passes flags on to the server; make test ARGS="-k undo", to pytest.
PYTHON ?= python3
BIN := .venv/bin
FUZZ_SECONDS ?= 600
SEEDS ?= 10000
# What `make lowest` runs: the tests that lean most on a library.
LOWEST ?= tests/events tests/server/websocket tests/server/images tests/server/http/test_*.py \
  tests/server/http/routes/test_pictures.py tests/server/app tests/server/cli/test_cli.py \
  tests/server/store/test_postgres.py tests/clients/test_client.py

.PHONY: run quick test lint dev page screenshots bench soak crashes cheats definitions fuzz topology wheels lowest pins

run: .venv/run.stamp
	@$(BIN)/tablee serve $(ARGS)

quick: .venv/test.stamp .venv/lint.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile -m "not slow" \
	  --ignore tests/browser --ignore tests/soak $(ARGS)

# Edit the page and reload. On leaving, the page is built again without its source maps.
dev: .venv/run.stamp node_modules/stamp
	@node deploy/build-page.mjs --watch & trap "kill $$! 2>/dev/null; node deploy/build-page.mjs" EXIT; \
	  trap : INT TERM; PYTHONDEVMODE=1 $(BIN)/tablee serve $(ARGS)

# In the folders' order, so that the browser's slow files do not come last, on one core.
test: .venv/test.stamp node_modules/stamp
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/lint.stamp node_modules/stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	node_modules/.bin/tsc
	node deploy/build-page.mjs --check
	node deploy/check-browsers.mjs

screenshots: .venv/test.stamp node_modules/stamp
	$(BIN)/python tests/screenshots.py

bench: .venv/test.stamp tests/bench/node_modules/stamp tests/bench/.peers/stamp
	@PYTHONPATH=tests $(BIN)/python -m bench $(ARGS)

soak: crashes cheats definitions fuzz topology

crashes: .venv/test.stamp
	SOAK_KILLS=200 SOAK_CLIENTS=20 SOAK_SECONDS=300 SOAK_LONGEST_WAIT=5 SOAK_SEEDS=10000 \
	  $(BIN)/pytest -q -s tests/soak $(ARGS)

cheats: .venv/test.stamp node_modules/stamp
	PYTHONPATH=tests $(BIN)/python -m support.search forged $(SEEDS)
	PYTHONPATH=tests $(BIN)/python -m support.search honest $(SEEDS)
	CHROMIUM_SEEDS=50 $(BIN)/pytest -q -s tests/browser/test_forged_evenings.py

definitions: .venv/test.stamp
	COMMANDS=5000 $(BIN)/pytest -q tests/games/bundled/custom/test_bots.py

fuzz: .venv/test.stamp
	$(BIN)/python -m pip install -q atheris
	for target in messages notation archives definitions formulas; do \
	  PYTHONPATH=tests $(BIN)/python -m fuzz.run $$target $(FUZZ_SECONDS) || exit 1; \
	done

topology: .venv/test.stamp
	$(BIN)/pytest -q -s tests/deploy/topology.py

wheels: .venv/test.stamp .venv/resolve.stamp
	$(BIN)/pytest -q -n 8 tests/deploy/wheels.py $(ARGS)

# A second environment, in which each ">=" of pyproject.toml is "==".
lowest: .venv/resolve.stamp
	sed -nE 's/.*"([a-z-]+)(\[[a-z]+\])?>=([0-9.]+)".*/\1==\3/p' pyproject.toml > .venv/lowest.txt
	$(BIN)/uv venv -q --clear --seed --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install -q --python .venv/lowest -c .venv/lowest.txt -e '.[test]'
	.venv/lowest/bin/pytest -q -n auto --maxprocesses 4 --dist loadfile $(LOWEST) $(ARGS)

# Keeps the versions that constraints.txt has; ARGS=--upgrade takes the newest.
pins: .venv/resolve.stamp
	$(BIN)/uv pip compile -q --universal --all-extras --no-annotate pyproject.toml \
	  --custom-compile-command "make pins" -o constraints.txt $(ARGS)

page: node_modules/stamp
	node deploy/build-page.mjs

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tablée needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Tablée's libraries in .venv. This takes about a minute, once."
	@$(BIN)/python -m pip install -q --prefer-binary -c constraints.txt -e .
	@touch $@

.venv/%.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[$*]'
	@touch $@

node_modules/stamp: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

# The benchmark's peers are kept apart from what Tablée itself depends on.
tests/bench/node_modules/stamp: tests/bench/package.json
	@node -e 'process.exit(+(parseInt(process.versions.node) < 22))' 2>/dev/null || \
	  { echo "The benchmark needs Node 22 or later on PATH, for Colyseus." >&2; exit 1; }
	npm install --prefix tests/bench --no-package-lock --no-audit --no-fund
	@touch $@

tests/bench/.peers/stamp: tests/bench/requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -q --upgrade --target $(@D) -r $<
	@touch $@
