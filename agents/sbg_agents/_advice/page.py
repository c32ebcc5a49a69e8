"""The advice page: one HTML file, with no script, that needs no network."""

from sbg_agents._advice import text
from sbg_agents._advice.picture import DANGER, draw_plan
from sbg_agents._advice.plans import Comparison
from sbg_agents._advice.result import CLOSING
from sbg_env.toolkit.drawing import document, fill, goal, palette, setting_of, swatches


def write_page(advice: Comparison) -> str:
    setting = setting_of(advice._position.scenario)
    return fill(
        __package__,
        "plan.html",
        advice=advice,
        text=text,
        enumerate=enumerate,
        closing=CLOSING,
        title=setting.title,
        goal=goal(setting),
        plans=[(name, p, document(draw_plan(p))) for name, p in text.named_plans(advice)],
        key=[(caption, swatch) for caption, swatch in swatches(setting) if caption != "slain"],
        opposed=len(setting.sides) == 2,
        livery=palette.LIVERIES[advice.side],
        danger=DANGER,
    )
