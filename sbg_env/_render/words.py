"""The phrases that pictures, hints and the text account share."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from sbg_env._render.setting import Marker, Role, Setting
from sbg_env._render.shapes import Point
from sbg_env._render.snapshots import Figure, Snapshot
from sbg_env._scenario.schema import Piece


def inches(length: float) -> str:
    return f'{round(length, 2) + 0.0:g}"'


def place(point: Point) -> str:
    return "({:g}, {:g})".format(*(round(value, 2) + 0.0 for value in point))


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def piece(piece: Piece) -> str:
    match piece.kind:
        case "obstacle":
            facts = [f"obstacle {inches(piece.height or 0)} high"]
        case "pit":
            facts = [f"pit {inches(piece.depth or 0)} deep"]
        case "water":
            facts = ["deep water" if piece.deep else "shallow water"]
        case "difficult":
            facts = ["difficult ground" + (f" ({piece.type})" if piece.type else "")]
        case "impassable":
            facts = ["impassable", *([f"{inches(piece.height)} high"] if piece.height else [])]
        case "doorway":
            facts = ["doorway from " + " to ".join(map(place, piece.line or ()))]
    facts += ["climbable"] * piece.climbable
    facts += [f"ladder at {place(ladder)}" for ladder in piece.ladders]
    return (f"{piece.name}: " if piece.name else "") + ", ".join(facts)


def profile(role: Role, rules: str) -> str:
    p = role.profile
    facts = [f"Move {inches(p.move)}", f"Fight {p.fight}", f"Strength {p.strength}"]
    facts += [f"Defence {p.defence}", f"Attacks {p.attacks}", f"Wounds {p.wounds}"]
    facts += [f"height {inches(p.height)}", f"base {inches(p.base)}"]
    facts += ["cavalry"] * p.cavalry + [f"swim {p.swim:+}"] * bool(p.swim)
    if rules != "classic":
        facts += [f"Shoot {p.shoot}+", f"Courage {p.courage}"]
        facts += [f"Might {p.might}, Will {p.will}, Fate {p.fate}"] * (p.might is not None)
    return ", ".join(facts + [rule.replace("_", " ") for rule in p.special])


def condition(role: Role, figure: Figure, engaged: bool) -> str:
    if figure.status != "table":
        return "in reserve" if figure.status == "reserve" else figure.status
    facts = [f"at {place(figure.at)}"]
    if figure.on_face or figure.z:
        facts.append(f"{'on a face at' if figure.on_face else 'level'} {inches(figure.z)}")
    if role.profile.wounds > 1:
        facts.append(f"{figure.wounds} of {role.profile.wounds} Wounds left")
    if role.profile.might is not None:
        facts.append(f"{figure.might} Might, {figure.will} Will and {figure.fate} Fate left")
    facts += [item.replace("_", " ") for item in role.wargear]
    if any(role.bounty):
        facts.append("bounty {:g} if wounded, {:g} if slain".format(*role.bounty))
    return ", ".join(facts + ["prone"] * figure.prone + ["engaged"] * engaged)


def marker(marker: Marker, holder: str | None) -> str:
    level = f", level {inches(marker.z)}" if marker.z else ""
    held = holder.title() if holder else "nobody"
    return f"marker at {place((marker.x, marker.y))}{level}, held by {held}"


def about_told(record: Mapping[str, Any], setting: Setting) -> str:
    """Who played, and on what, if the record says."""
    about = record["about"] if isinstance(record.get("about"), Mapping) else {}
    keys = *setting.sides, "level", "seed"
    return " · ".join(f"{key.title()}: {about[key]}" for key in keys if about.get(key) is not None)


def score(snapshot: Snapshot) -> str:
    return ", ".join(f"{side.title()} {points:g}" for side, points in snapshot.score.items())


def goal(setting: Setting) -> str:
    victory, sentences = setting.spec.victory, [_objective(setting)]
    if setting.spec.is_classic:
        return sentences[0]
    if any(any(role.bounty) for role in setting.cast.values()):
        sentences.append("Bounties are scored at the end.")
    if any(victory.broken):
        both, alone = victory.broken
        sentences.append(
            f"Slaying over half of the enemy scores {alone:g}, or {both:g} if both sides do."
        )
    if victory.quarter:
        sentences.append("The game ends when a side is down to a quarter.")
    return " ".join(sentences)


def _objective(setting: Setting) -> str:
    objective = setting.spec.goal
    if objective is None:
        return "Wipe out the enemy."
    if objective.kind == "escape":
        return " ".join(
            f"{side.title()} scores for each model that leaves by the {edge} edge."
            for side, edge in setting.exits.items()
        )
    when = "each turn" if objective.scored == "each_turn" else "the game"
    return (
        f"At the end of {when}, a marker scores 1 for the side with more models"
        f" within {inches(objective.radius)} of it."
    )


def progress(setting: Setting, snapshot: Snapshot) -> str:
    turn = f"Turn {snapshot.turn} of {setting.spec.turns}"
    if snapshot.over:
        return f"{turn}: {_result(setting, snapshot)}"
    deed = {"priority": "choose who has priority", "declare": "declare"}.get(snapshot.phase, "move")
    return f"{turn}: {snapshot.to_move.title()} to {deed}" if snapshot.to_move else turn


def ending(setting: Setting, snapshot: Snapshot) -> str:
    """Who won, and why (J4)."""
    points = " to ".join(f"{n:g}" for n in sorted(snapshot.score.values(), reverse=True))
    present = {setting.cast[name].side for name in snapshot.on_table}
    survivors = {setting.cast[n].side for n, f in snapshot.figures.items() if f.status != "slain"}
    leader = max(snapshot.score, key=snapshot.score.__getitem__)
    by_points = snapshot.winner == (leader if len(set(snapshot.score.values())) > 1 else None)
    beaten = [side for side in setting.sides if side != snapshot.winner]
    if gone := [s.title() for s in beaten if s not in (survivors if by_points else present)]:
        why = f"{' and '.join(gone)} {'have' if gone[1:] else 'has'} no model left on the table"
    elif len(setting.sides) == 2:
        why = f"the score is {points}"
    elif not beaten:
        why = "the goal was reached"
    else:
        why = "too few got away" if snapshot.score[beaten[0]] else "nothing was scored in time"
    return f"The game is over: {_result(setting, snapshot)}, since {why}."


def _result(setting: Setting, snapshot: Snapshot) -> str:
    if len(setting.sides) < 2:
        return "success" if snapshot.winner in setting.sides else "failure"
    return f"{snapshot.winner.title()} wins" if snapshot.winner else "a draw"


def strength(setting: Setting, snapshot: Snapshot, side: str) -> str:
    count = Counter(f.status for n, f in snapshot.figures.items() if setting.cast[n].side == side)
    phrases = {"table": "in play", "reserve": "to come", "escaped": "escaped", "slain": "slain"}
    counts = [f"{count[status]} {text}" for status, text in phrases.items() if count[status]]
    return ", ".join(counts + ["Broken"] * (side in snapshot.broken))
