# Every target sets up what it needs in .venv. Pass flags on with ARGS: make run ARGS="--port 9000"
PYTHON ?= $(shell command -v python3.11 || echo python3)
WORKERS ?= 3

# Modules are compiled when first used, which shortens the install, and must then be kept.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt
TYPED := app engine $(wildcard migrations scripts examples benchmarks deploy)

COMPILED := $(patsubst %.po,%.mo,$(wildcard app/locales/*.po))

.PHONY: catalogues bench run cluster test test-sweeps test-browsers test-cluster soak lint browser

# Open to the local network, so that phones can join.
run: .venv/.run-installed $(COMPILED)
	CARDTABLE_HOST=$${CARDTABLE_HOST:-0.0.0.0} $(BIN)/cardtable serve $(ARGS)

test: browser
	$(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal $(ARGS)

# Every table at every size, in every language, and so on. `make test` has a few cases of each.
test-sweeps: browser
	$(BIN)/pytest -m "sweep and not (soak or cluster or other_browsers)" --numprocesses $(WORKERS) --dist worksteal $(ARGS)

# Whole matches in Firefox and WebKit. On Debian: apt-get install firefox-esr webkit2gtk-driver xvfb xauth
# and, on the PATH, geckodriver, which conda-forge has.
test-browsers: .venv/.dev-installed
	xvfb-run --auto-servernum $(BIN)/pytest -m other_browsers $(ARGS)

# These two need PostgreSQL and the proxies. On Debian: apt-get install postgresql nginx-light caddy openssl
cluster: .venv/.dev-installed
	$(BIN)/python -m deploy.local $(ARGS)

test-cluster: browser
	$(BIN)/pytest -m "cluster and not soak" --numprocesses $(WORKERS) --dist worksteal $(ARGS)

# The full-size runs, one at a time and without a time limit.
soak: browser
	$(BIN)/pytest -m "soak and not cluster" --timeout 0 $(ARGS)
	$(BIN)/python -m benchmarks.quiet_table
	$(BIN)/python -m benchmarks.small_server

# The only target besides `bench` that needs Node. biome.json lists the older scripts, which are exempt.
lint: .venv/.dev-installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict $(TYPED)
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	$(BIN)/python -m scripts.check_types

# After changing any words, or to start a language: make catalogues ARGS=fr
catalogues: .venv/.run-installed
	$(BIN)/python -m scripts.catalogues $(ARGS)

app/locales/%.mo: app/locales/%.po | .venv/.run-installed
	@$(BIN)/pybabel --quiet compile --input-file $< --output-file $@

browser: .venv/.dev-installed $(COMPILED)
	@$(BIN)/python -m tests.support.get_browser

.venv/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Cardtable needs Python 3.11 or later. Name one: make PYTHON=/path/to/python3.11" >&2; exit 1; }
	@test -x $(BIN)/python || $(PYTHON) -m venv --without-pip .venv
	@$(BIN)/python -m ensurepip >/dev/null || \
		{ echo "This Python cannot install pip. On Debian or Ubuntu: apt-get install python3-venv" >&2; exit 1; }
	@touch $@

.venv/.run-installed: pyproject.toml constraints.txt | .venv/.created
	@echo "Installing Cardtable into .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/.dev-installed: pyproject.toml constraints.txt | .venv/.created
	@echo "Installing Cardtable and its test tools into .venv"
	@$(INSTALL) --editable '.[dev,postgres]'
	@touch $@ .venv/.run-installed

node_modules/.installed: package.json package-lock.json
	@command -v npm >/dev/null || \
		{ echo "Checking the scripts needs Node. On Debian or Ubuntu: apt-get install nodejs npm" >&2; exit 1; }
	@echo "Installing Biome and TypeScript into node_modules"
	@npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

# All of docs/performance.md, then the reviews and the outlook. Needs Linux, Node and an idle machine.
# ARGS go to the first race: make bench ARGS="--beside ../release"
bench: .venv/.dev-installed
	@$(INSTALL) --editable '.[bench]'
	@# PettingZoo's last release with gin rummy, apart from the one that the tests use.
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --upgrade --no-deps --target .venv/peers pettingzoo==1.26.1
	$(BIN)/python benchmarks/race/run.py --runs 5 $(ARGS)
	$(BIN)/python benchmarks/race/run.py --runs 1 --tables 2000 --pause 3000 cardtable peer-memory floor
	$(BIN)/python -m benchmarks.quiet_table
	$(BIN)/python -m benchmarks.restart
	$(BIN)/python -m benchmarks.tournament
	$(BIN)/python -m benchmarks.tournament --addresses 1
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.idle_memory
	$(BIN)/python -m benchmarks.small_server
	$(BIN)/python -m benchmarks.over_days
	$(BIN)/python -m benchmarks.groups
	$(BIN)/python -m benchmarks.engine_speed
	PYTHONPATH=.venv/peers $(BIN)/python -m benchmarks.environments
	$(BIN)/python -m benchmarks.own_bot
	$(BIN)/python -m benchmarks.review
	$(BIN)/python -m benchmarks.outlook --plot docs/images/calibration.png
