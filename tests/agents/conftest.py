import json
import sys
from types import SimpleNamespace

import pytest

from sbg_agents._cli import main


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
