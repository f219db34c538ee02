"""Draws a Figure with pyqtgraph's items, on screen and in every export.

`sketch` turns the marks into shapes in pixels, `drawing` keeps an item for each shape, and
`widget` takes the mouse and the keys. The items get pixels and not the data's coordinates, because
Qt and SVG lose the digits that a deep zoom needs, and pens then grow with an exported picture.
"""
