"""Colours that work on light and dark, and for colour-blind readers."""

import numpy as np

TEAL = "#14999b"
ORANGE = "#d9730d"
GREY = "#8a949c"
FAINT = "#b4bcc2"
TEXT = "theme-text"  # figure.js puts the theme's colour in its place
WASH = "rgba(138,148,156,0.18)"
# Okabe and Ito's set, then colours from Paul Tol's, without those too pale or dark for either theme.
GROUPS = [
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#8c6bd1",
    "#999933",
    "#aa4499",
    "#44aa99",
]
SEQUENTIAL = ["#c9b84a", "#5ab56f", "#1f968b", "#39568c", "#7a3b9c"]
HEAT = ["rgba(217,115,13,0.85)", "rgba(138,148,156,0.08)", "rgba(20,153,155,0.85)"]
DIVERGING = [ORANGE, "#b9bfc4", TEAL]


def scale(colours: list[str], steps: int | None = None) -> list[tuple[float, str]]:
    """A plotly colour scale; with `steps`, blended into that many."""
    if steps:
        colours = _blended(colours, steps)
    if len(colours) == 1:
        colours = colours * 2  # a scale needs both ends
    last = len(colours) - 1
    return [(i / last, colour) for i, colour in enumerate(colours)]


def _blended(colours: list[str], steps: int) -> list[str]:
    """Evenly spaced colours along a path through these, which are written #rrggbb."""
    given = np.array([list(bytes.fromhex(colour.removeprefix("#"))) for colour in colours])
    given_at = np.linspace(0, 1, len(colours))
    wanted_at = np.linspace(0, 1, steps)
    channels = [np.interp(wanted_at, given_at, channel) for channel in given.T]
    blends = np.column_stack(channels).round().astype(int)
    return [f"#{red:02x}{green:02x}{blue:02x}" for red, green, blue in blends]
