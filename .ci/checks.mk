# The checks that .ci/run makes. Each takes one core. `lowest` has its own venv, so it runs during `install`.
SHELL := bash
unexport MAKEFLAGS
ALONE := --numprocesses 0 -p no:cacheprovider
# Between them these run every entry point, and fill the engine's arrays to their limits.
COMPILED := tests/rules tests/test_random_play.py tests/scenarios/test_limits.py \
  tests/envs/v1 tests/envs/test_fingerprints.py tests/envs/test_vector.py \
  tests/tactics/test_judge.py tests/tactics/test_threats.py \
  $(addprefix tests/agents/test_,planner.py reach.py tactics.py champion.py value_learner.py)

.PHONY: all install test bounds lowest ray wheel lint uncompiled
all: test lowest bounds ray wheel lint uncompiled
test bounds ray wheel lint uncompiled: install

install:
	time PIP_COMPILE=0 make install

lint:
	time make lint

lowest ray wheel:
	time .ci/$@

test:
	time make test ARGS="$(ALONE)"

bounds:
	time NUMBA_BOUNDSCHECK=1 make test ARGS="$(ALONE) $(COMPILED)"

uncompiled:
	time NUMBA_DISABLE_JIT=1 make test ARGS="$(ALONE) tests/rules"
