"""A PDF's page as lines of text with their places."""

import re
from typing import NamedTuple

CLOSED = re.compile(r"[.!?؟:…][\"”»’)\]]*$")  # a line that ends its sentence


class Line(NamedTuple):
    """`start` and `end` are measured from the side where lines start, and `y` from the top of the page."""

    text: str
    start: float
    end: float
    y: float
    size: float
    bold: bool


class Page(NamedTuple):
    lines: list[Line]
    width: float
    height: float
