"""Writes a scene as SVG, in the plain subset that editors and LaTeX converters read."""

import re
from html import escape

from sbg_env._render.palette import channels
from sbg_env._render.shapes import (
    Circle,
    Colour,
    Group,
    Line,
    Pen,
    Points,
    Polygon,
    Scene,
    Shape,
    Text,
    View,
)

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def document(scene: Scene) -> str:
    view = scene.backdrop.view
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{view.width}" height="{view.height}"'
        f' viewBox="0 0 {view.width} {view.height}" role="img" aria-label="{_text(scene.title)}"'
        ' font-family="Helvetica, Arial, sans-serif"'
        ' stroke-linecap="round" stroke-linejoin="round">',
        *(element(shape, view) for shape in (*scene.backdrop.shapes, *scene.shapes)),
        "</svg>\n",
    ]
    return "\n".join(lines)


def element(shape: Shape, view: View) -> str:
    match shape:
        case Group():
            model = f' data-model="{_text(shape.model)}"' if shape.model else ""
            hint = f"<title>{_text(shape.hint)}</title>" if shape.hint else ""
            return f"<g{model}>{hint}{''.join(element(part, view) for part in shape.shapes)}</g>"
        case Line():
            return f'<path d="{_path(shape.points, view)}"{_style(None, shape.pen, view)}/>'
        case Polygon():
            rings = "".join(_path(ring, view) + "Z" for ring in (shape.points, *shape.holes))
            rule = ' fill-rule="evenodd"' if shape.holes else ""
            return f'<path d="{rings}"{rule}{_style(shape.fill, shape.pen, view)}/>'
        case Circle():
            x, y = map(_number, view.pixel(shape.centre))
            radius = _number(max(shape.radius, 0) * view.scale)
            return f'<circle cx="{x}" cy="{y}" r="{radius}"{_style(shape.fill, shape.pen, view)}/>'
        case Text():
            x, y = map(_number, view.pixel(shape.baseline))
            weight = ' font-weight="bold"' if shape.bold else ""
            return (
                f'<text x="{x}" y="{y}" font-size="{_number(shape.size * view.scale)}"{weight}'
                f' text-anchor="{shape.anchor}"{_paint("fill", shape.colour)}>'
                f"{_text(shape.text)}</text>"
            )


def _style(fill: Colour | None, pen: Pen | None, view: View) -> str:
    style = _paint("fill", fill) if fill else ' fill="none"'
    if pen:
        style += f'{_paint("stroke", pen.colour)} stroke-width="{_number(pen.width * view.scale)}"'
        if pen.dash:
            style += f' stroke-dasharray="{_number(pen.dash * view.scale)}"'
    return style


def _paint(attribute: str, colour: Colour) -> str:
    alpha = channels(colour)[3]
    opacity = f' {attribute}-opacity="{_number(alpha / 255)}"' if alpha < 255 else ""
    return f' {attribute}="{colour[:7]}"{opacity}'


def _path(points: Points, view: View) -> str:
    return "M" + " ".join(_number(value) for point in points for value in view.pixel(point))


def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text))
