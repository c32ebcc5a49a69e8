import json
import sys
from types import SimpleNamespace

import pytest

from sbg_agents._cli import main


def pytest_addoption(parser):
    parser.addoption(
        "--rewrite", action="store_true", help="record anew what the tests compare with"
    )
    parser.addoption("--cluster", action="store_true", help="run the tests that start Ray")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.parent.name == "cluster" and not config.getoption("--cluster"):
            item.add_marker(pytest.mark.skip("it starts Ray: run .ci/ray"))


@pytest.fixture
def rewrite(request):
    return request.config.getoption("--rewrite")


@pytest.fixture
def sbg(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sbg", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        data = json.loads(out) if "--json" in arguments and stop.value.code == 0 else None
        return SimpleNamespace(status=stop.value.code, out=out, err=err, data=data)

    return run
