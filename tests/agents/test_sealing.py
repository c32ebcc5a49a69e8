"""What reaches a node that lacks the caller's files. tests/cluster has real nodes."""

import sys
from pathlib import Path

import pytest

from sbg_agents._cluster import cluster
from sbg_agents._players.sealing import SealedAgent


@pytest.fixture
def sealed_and_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def seal(helper):
        files = {
            "my_helper": helper,
            "my_travels": "import my_helper\n"
            "class Agent:\n    def act(self, game, rng): return my_helper.order()",
        }
        for module, code in files.items():
            Path(f"{module}.py").write_text(code)
        sealed = SealedAgent("my_travels:Agent")
        for module in files:
            Path(f"{module}.py").unlink()
            del sys.modules[module]
        return sealed

    return seal


def test_code_from_the_working_folder_travels_with_the_agent(sealed_and_gone):
    assert sealed_and_gone("def order(): return 'pass'").open().act(None, None) == "pass"


def test_a_fault_still_points_to_the_users_file(sealed_and_gone):
    with pytest.raises(ZeroDivisionError) as fault:
        sealed_and_gone("def order(): 1 / 0").open().act(None, None)
    assert fault.traceback[-1].frame.code.raw.co_filename.endswith("my_helper.py")


def test_code_that_cannot_travel_is_named(sealed_and_gone):
    sealed = sealed_and_gone("import functools\n@functools.cache\ndef order(): return 'pass'")
    with pytest.raises(ValueError, match="needs the module my_helper"):
        sealed.open()


def test_a_node_with_another_release_takes_no_job():
    with pytest.raises(ValueError, match=r"has sbg-env .*, not 0\.0\.1"):
        cluster._run("0.0.1", print, tuple)
