"""What every page shares: `page.html` for its frame, `page.css`, and the key."""

from collections.abc import Iterator
from functools import cache
from importlib import resources
from typing import Any

from sbg_env._render import key, svg
from sbg_env._render.setting import Setting
from sbg_env._render.shapes import Backdrop, Scene, View


def fill(package: str, template: str, /, **values: Any) -> str:
    """A page, from a template that lies in this package's folder."""
    return str(_templates(package).get_template(template).render(values))


def swatches(setting: Setting) -> Iterator[tuple[str, str]]:
    """The key's entries, each as a caption and an SVG drawing."""
    view = View(-key.SWATCH / 2, key.SWATCH / 2, 1, key.SWATCH, key.SWATCH)
    for section in key.entries(setting, in_full=True):
        for entry in section:
            swatch = Backdrop(view, tuple(entry.draw((0, 0), 1)))
            yield entry.caption, svg.document(Scene(entry.caption, swatch))


def shared_file(name: str) -> str:
    """One of this folder's styles or scripts, for a page that is served."""
    return resources.files(__package__).joinpath(name).read_text("utf-8")


@cache
def _templates(package: str) -> Any:
    import jinja2

    loaders = [jinja2.PackageLoader(home, "") for home in (package, __package__)]
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates
