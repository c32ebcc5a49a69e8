"""`like`: a profile that starts from another."""

from typing import Any, get_args

from sbg_env._common.wording import fold, unknown
from sbg_env._scenario import library
from sbg_env._scenario.schema import Rules
from sbg_env._scenario.source import BARE, Source


def spell_out_likes(source: Source) -> None:
    """Give each such profile the keys that it leaves out. One that cannot have them is dropped."""
    written = source.data.get("profiles")
    if not isinstance(written, dict):
        return
    rules: Any = fold(str(source.data.get("rules")))
    built_in = library.profiles(rules if rules in get_args(Rules) else "classic")
    names = {fold(str(name)): name for name in written}
    waiting = {
        name: fold(str(like))
        for name, keys in written.items()
        if isinstance(keys, dict) and (like := keys.pop("like", None)) not in (None, BARE)
    }
    while ready := [
        n for n, like in waiting.items() if names.get(like, n) not in waiting.keys() - {n}
    ]:
        for name in ready:
            like, place = waiting.pop(name), ("profiles", name)
            if names.get(like, name) != name:
                base = written.get(names[like])
            elif like in built_in:
                base = built_in[like].model_dump(mode="json", exclude_defaults=True)
            else:
                source.complain((*place, "like"), unknown("profile", like, [*built_in, *names]))
                base = None
            if isinstance(base, dict):
                written[name] = base | {k: v for k, v in written[name].items() if v is not None}
            else:
                source.drop([place])
    for name in waiting:
        source.complain(("profiles", name, "like"), "following 'like' from here goes in a circle")
        source.drop([("profiles", name)])
