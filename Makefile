PYTHON ?= python3
BIN := .venv/bin
# The stand-in of the services, its records and the scored cases.
SHARED ?= ../shared
export SHARED
SUITES := papers reports venues hallmark names figures styles inputs answers wild strings seed chapters passages

.PHONY: verify test lint test-tools test-shared outage-drill find-names whole-papers test-live bench drills catalog reference

verify: .venv/.product
	$(BIN)/leadcheck verify

# Ends with the ten files that have the most lines never run, and the total. `coverage report -m` shows every file.
test: .venv/.dev
	$(BIN)/pytest -n auto --cov --cov-report=
	@$(BIN)/coverage report --sort=-miss | sed -n '1,12p;$$p'

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs chromium, pandoc, pdflatex, bibtex, npm, zsh and fish.
test-tools: .venv/.tools
	$(BIN)/pytest -n auto tests/tools

test-shared: .venv/.dev
	$(BIN)/pytest tests/recorded
	$(BIN)/python -m compileall -q src
	$(MAKE) -j 2 --output-sync outage-drill find-names whole-papers $(SUITES:%=score-%)

score-%: .venv/.dev
	@echo "$*:"; LEADCHECK=$(CURDIR)/$(BIN)/leadcheck $(BIN)/python $(SHARED)/score $* --show 10

outage-drill: .venv/.dev
	$(BIN)/python scripts/drills.py outages

find-names: .venv/.dev
	$(BIN)/python scripts/find_names.py

whole-papers: .venv/.dev
	$(BIN)/python scripts/whole_papers.py

# Asks the real services, which takes a few minutes. SKIP names services or routes that `doctor` leaves out.
test-live: .venv/.product
	$(BIN)/python scripts/live.py $(addprefix --skip=,$(SKIP))

bench drills: .venv/.product
	$(BIN)/python -m compileall -q src
	$(BIN)/python scripts/$@.py $(STEPS)

catalog: .venv/.product
	$(BIN)/python scripts/build_catalog.py

# Writes docs/reference.md from the help texts. A test fails while that page is stale.
reference: .venv/.product
	$(BIN)/python scripts/reference.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@ .venv/.product

.venv/.tools: .venv/.dev
	$(BIN)/pip install --quiet -c constraints.txt -e '.[tools]'
	touch $@
