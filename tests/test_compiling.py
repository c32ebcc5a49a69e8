import os
import subprocess
import sys

import sbg_env._engine.jit as jit


def run(script, **variables):
    command = [sys.executable, "-c", script]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | variables, check=True
    ).stdout


def test_a_change_in_any_compiled_file_gives_the_cache_a_new_key(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_PACKAGE", tmp_path)
    keys = {jit._fingerprint.__wrapped__(tmp_path / "home")}
    for package in (*jit._COMPILED_PACKAGES, "home"):
        (tmp_path / package).mkdir(parents=True)
        (tmp_path / package / "rule.py").write_text("STEP = 1")
        keys.add(jit._fingerprint.__wrapped__(tmp_path / "home"))
    assert len(keys) == 2 + len(jit._COMPILED_PACKAGES)


def test_every_kernel_is_in_a_file_that_the_key_covers():
    compiled = {
        p.parent for p in jit._PACKAGE.rglob("*.py") if "\n@kernel\n" in p.read_text("utf-8")
    }
    assert compiled == {jit._PACKAGE / package for package in jit._COMPILED_PACKAGES}


def test_it_works_with_nowhere_to_keep_the_cache():
    script = (
        "import numba.core.caching as caching; caching.CacheImpl._locator_classes = []\n"
        "import sbg_env; print(sbg_env.load_scenario('skirmish').name)"
    )
    assert run(script) == "Skirmish\n"
