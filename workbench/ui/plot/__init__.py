"""Plots. A tab describes a Figure, and one painter draws it on screen and in every export."""

from .figure import (
    Area,
    Axis,
    Bars,
    Curve,
    Custom,
    Figure,
    Handle,
    Image,
    Mark,
    Points,
    Rule,
    Tag,
)
from .frame import Frame
from .widget import Plot

__all__ = [
    "Area",
    "Axis",
    "Bars",
    "Curve",
    "Custom",
    "Figure",
    "Frame",
    "Handle",
    "Image",
    "Mark",
    "Plot",
    "Points",
    "Rule",
    "Tag",
]
