"""The learning-curve picture."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.ticker import EngFormatter
from noto_cjk_sans_jp_regular import FONT_PATH

from sbg_env.toolkit.running import write_atomically


def draw_curve(
    path: Path,
    title: str,
    label: str,
    curve: Sequence[Sequence[float]],
    final: tuple[str, float, tuple[float, float]],
) -> None:
    """`curve` has rows of steps and score; `final` is a label, the test score and its interval."""
    figure = Figure(figsize=(7, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    steps, scores = [row[0] for row in curve], [row[1] for row in curve]
    axes.plot(steps, scores, color="#0072b2", label=label)
    trained, score, (low, high) = final
    label = f"{trained}: {score:.3f}"
    error = [[score - low], [high - score]]
    axes.errorbar(
        steps[-1:] or [0], [score], error, fmt="o", color="#d55e00", capsize=3, label=label
    )
    axes.set(xlabel="steps", ylabel="score", ylim=(-0.02, 1.02))
    font: dict[str, Any] = {} if title.isascii() else {"font": FontProperties(fname=FONT_PATH)}
    axes.set_title(title, parse_math=False, **font)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # Of a scenario's name.
        figure.savefig(picture, format="png")
    write_atomically(path, picture.getvalue())
