"""Routes, in a player's words."""

from sbg_agents._common.chances import odds_and_percent
from sbg_agents._reach.routes import Route
from sbg_env.toolkit.drawing import inches
from sbg_env.toolkit.running import percent

_CROSSINGS = {"ladder": "the ladder", "climb": "climbing", "jump": "a jump", "leap": "a leap"}
_CROSSINGS |= {"swim": "swimming", "fly": "flying", "drop": "riding off the edge"}


def summary(route: Route) -> str:
    """Such as: By a leap, 1 in 6 (17%): arrives with 1" of Move left; 12% risk of a wound."""
    means = " and ".join(_CROSSINGS[crossing] for crossing in route.crossings)
    how = f"By {means}" if means else "With no crossing" if route.orders else "Staying put"
    if route.on_face:
        result = f"hangs on the face at {inches(route.end[2])}"
    elif route.short:
        result = f"stops {inches(route.short)} short"
    else:
        result = "arrives" + f" with {inches(route.move_left)} of Move left" * (route.move_left > 0)
    harm = "drowning" if route.crossings == ("swim",) else "a wound"
    risk = f"; {percent(route.peril)} risk of {harm}" if route.peril else ""
    return f"{how}, {odds_and_percent(route.chance)}: {result}{risk}"
