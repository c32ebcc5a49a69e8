"""The manual's Python examples run, and its links lead somewhere."""

import re
from itertools import chain
from pathlib import Path

import pytest
from playing import make

from sbg_env import load_scenario

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
KINDS = ["flat", "planes", "previews"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in blocks(page, "python"):
        if "RecordVideo" not in code:  # Its extra needs an older Pillow; `.ci/lowest` tests it.
            exec(code, {"__name__": "example"})


def test_the_example_task_makes_levels(tmp_path):
    (tmp_path / "task.yaml").write_text(blocks("docs/tasks.md", "yaml")[0])
    assert len({load_scenario(tmp_path / "task.yaml", level) for level in range(5)}) == 5


def test_every_observation_field_is_described():
    page = (ROOT / "docs/environments.md").read_text("utf-8")
    flat, planes, tables = (make("jump-v1", observation=kind).fields for kind in KINDS)
    fields = re.findall("[a-z_]+", " ".join(chain(flat, planes, tables, *tables.values())))
    assert {field for field in fields if f"`{field}`" not in page} == set()
    assert f"{len(flat)} numbers" in page


def test_every_field_of_version_0_is_described():
    page = (ROOT / "docs/v0.md").read_text("utf-8")
    for table, fields in make(observation="entities").fields.items():
        row = next(
            line for line in page.splitlines() if re.match(rf"\| `{table}`(,| \| `turn)", line)
        )
        spelt_out = [f for f in fields if not re.search(r"_to_move|s_in_reserve|gain_[234]", f)]
        assert [field for field in spelt_out if f"`{field}`" not in row] == []
    assert f"{len(make().fields)} numbers" in page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
