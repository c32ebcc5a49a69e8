"""What users write against is listed in a file, so that any change to it shows as a diff.

If the change is meant, `pytest --rewrite` records it anew.
"""

import ast
import dataclasses
import importlib
import inspect
import pkgutil
import tomllib
from pathlib import Path

import gymnasium as gym
import pytest
import typer
from playing import make, make_vec
from tables import DATA

import sbg_agents
import sbg_env
from sbg_agents._advice.advising import Advice
from sbg_agents._advice.judging import Verdict
from sbg_agents._advice.plans import Mistake
from sbg_agents._advice.result import Fallback, Group, Step
from sbg_agents._cli.app import app
from sbg_agents._reach.routes import Route
from sbg_env import toolkit
from sbg_env._envs.core import EnvCore
from sbg_env._render.picture import Picture
from sbg_env._runtime.evaluation import GameResult

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def public(names):
    return sorted(name for name in names if not name.startswith("_"))


def modules_in(package):
    names = public(module.name for module in pkgutil.iter_modules(package.__path__))
    return [importlib.import_module(f"{package.__name__}.{name}") for name in names]


def public_modules():
    modules = [sbg_env, *modules_in(sbg_env), sbg_agents, *modules_in(sbg_agents)]
    return [module for module in modules if module is not toolkit]


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("sbg_")


def call_of(function, without=("self",)):
    """Its parameters and their defaults. Types are left to mypy."""
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name not in without]
    return str(inspect.Signature(bare))


def members(kind, attributes=()):
    """Those that we define; what a library's base class adds is that library's to change."""
    names = {name for base in kind.__mro__ if is_ours(base) for name in vars(base)}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    for name in public({*names, *attributes, *(field.name for field in fields)}):
        member = getattr(kind, name, None)
        is_method = inspect.isfunction(member) or inspect.ismethod(member)
        yield f"    {name}{call_of(member) if is_method else ''}"


def exported_names():
    seen = set()
    for module in public_modules():
        for name in sorted(module.__all__):
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            if thing in seen:
                yield path
            elif not inspect.isclass(thing):
                yield path + call_of(thing)
            elif issubclass(thing, Exception):
                yield f"{path}, a {thing.__base__.__name__}"
                yield from members(thing, vars(thing()))
            else:
                # Users are handed a `Scenario` or `States`, and an `Agent` is a protocol.
                yield path + ("" if name in ("Agent", "Scenario", "States") else call_of(thing))
                yield from members(thing)
            seen.add(thing)


def returned_objects():
    envs = {
        "gym.make(...).unwrapped": make(),
        "gym.make_vec(...)": make_vec(),
        "sbg_env.pettingzoo_env(...)": sbg_env.pettingzoo_env(),
        "sbg_env.parallel_env(...)": sbg_env.parallel_env("jump-v1"),
        "sbg_agents.make_vec_env(...)": sbg_agents.make_vec_env("jump", 1),
    }
    for label, env in envs.items():
        yield label
        yield from members(type(env), vars(env).keys() & {"fields"})
    for label, kind in (("sbg_env.draw(...)", Picture), ("Evaluation.games[i]", GameResult)):
        yield label
        yield from members(kind)
    found = sbg_agents.reach(sbg_env.Game("hobbit_at_the_ladder"), "frodo")
    yield from ("sbg_agents.reach(...)", *members(type(found), vars(found)))
    yield from ("sbg_agents.reach(...).route(...)", *members(Route))
    yield from ("sbg_agents.advise(...)", *members(Advice))
    yield from ("sbg_agents.advise(...).orders[i]", *members(Step))
    yield from ("sbg_agents.advise(...).orders[i].fallbacks[j]", *members(Fallback))
    yield from ("sbg_agents.advise(...).groups[i]", *members(Group))
    yield from ("sbg_agents.judge(...)", *members(Verdict))
    yield from ("sbg_agents.judge(...).costliest", *members(Mistake))


def environments():
    specs = [spec for _, spec in sorted(gym.registry.items()) if spec.namespace == "sbg"]
    yield from (spec.id for spec in specs)
    # Minari's datasets store these, so they may not move.
    yield from sorted({f"entry point {spec.entry_point}" for spec in specs})
    yield from sorted({f"vector entry point {spec.vector_entry_point}" for spec in specs})
    yield f"keywords of all{call_of(EnvCore, without=('size', 'threads'))}"
    yield f"keywords of gym.make{call_of(type(make()))}"
    yield f"keywords of gym.make_vec{call_of(type(make_vec()))}"
    yield f"info {', '.join(make().reset()[1])}"


def commands():
    for name, command in sorted(typer.main.get_command(app).commands.items()):
        yield f"sbg {name}"
        for parameter in command.params:
            spelt = ", ".join(o if o.startswith("-") else o.upper() for o in parameter.opts)
            if parameter.required:
                yield f"    {spelt} (required)"
            elif parameter.default is None or parameter.default is False:
                yield f"    {spelt}"
            else:
                yield f"    {spelt} = {parameter.default}"


def test_the_public_names_are_as_recorded(rewrite):
    for extra in ("pettingzoo", "sb3_contrib"):
        pytest.importorskip(extra)
    sections = {
        "Names": exported_names(),
        "What they return": returned_objects(),
        "Environments": environments(),
        "Commands": commands(),
        "The toolkit, which is provisional": (
            f"{module.__name__}: {' '.join(module.__all__)}" for module in modules_in(toolkit)
        ),
        "Extras": sorted(PROJECT["optional-dependencies"]),
    }
    text = "\n".join("\n".join([f"# {title}", *lines, ""]) for title, lines in sections.items())
    file = DATA / "public_names.txt"
    if rewrite:
        file.write_text(text, "utf-8")
    assert text.splitlines() == file.read_text("utf-8").splitlines()


@pytest.mark.parametrize("module", list(public_modules()), ids=lambda module: module.__name__)
def test_a_public_module_offers_nothing_of_its_own_beyond_its_list(module):
    def offered(thing):
        """All of ours that a package holds; in a module, what it merely imports does not count."""
        is_package = hasattr(module, "__path__")
        return is_ours(thing) and (is_package or thing.__module__ == module.__name__)

    names = {name for name in public(vars(module)) if offered(getattr(module, name))}
    assert names <= set(module.__all__)


def test_the_citation_is_for_this_version():
    assert f"\nversion: {PROJECT['version']}\n" in (ROOT / "CITATION.cff").read_text("utf-8")


@pytest.mark.parametrize("module", modules_in(toolkit), ids=lambda module: module.__name__)
def test_the_toolkit_has_only_what_the_agents_use(module):
    trees = (ast.parse(path.read_text("utf-8")) for path in ROOT.glob("agents/**/*.py"))
    imports = (
        node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)
    )
    used = {name.name for node in imports if node.module == module.__name__ for name in node.names}
    assert used == set(module.__all__)


def test_every_class_says_what_it_is():
    paths = [*ROOT.glob("sbg_env/**/*.py"), *ROOT.glob("agents/**/*.py")]
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    classes = (node for node in nodes if isinstance(node, ast.ClassDef))
    assert [node.name for node in classes if not ast.get_docstring(node)] == []
