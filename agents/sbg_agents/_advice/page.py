"""The advice page: one HTML file, with no script, that needs no network."""

from sbg_agents._advice import text
from sbg_agents._advice.picture import DANGER, draw_plan
from sbg_agents._advice.plans import Advice
from sbg_agents._advice.result import CLOSING
from sbg_env._render import svg, words
from sbg_env._render.page.template import fill, swatches
from sbg_env._render.palette import LIVERIES
from sbg_env._render.setting import setting_of


def write_page(advice: Advice) -> str:
    setting = setting_of(advice._start.scenario)
    return fill(
        __package__,
        "plan.html",
        advice=advice,
        text=text,
        closing=CLOSING,
        title=setting.title,
        goal=words.goal(setting),
        plans=[(name, p, svg.document(draw_plan(p))) for name, p in text.named_plans(advice)],
        key=[(caption, swatch) for caption, swatch in swatches(setting) if caption != "slain"],
        opposed=len(setting.sides) == 2,
        livery=LIVERIES[advice.side],
        danger=DANGER,
    )
