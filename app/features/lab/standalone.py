"""A result as one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Sequence

from app.paths import STATIC
from app.web.rendering.templates import templates
from engine.entries import Json


def standalone_page(result: Json, plots: Sequence[str]) -> str:
    styles = "".join(
        (STATIC / name).read_text(encoding="utf-8") for name in ("css/base.css", "features/lab/lab.css")
    )
    sources = [f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" for svg in plots]
    return templates.get_template("features/lab/standalone.html").render(
        result=result, sources=sources, styles=styles
    )
