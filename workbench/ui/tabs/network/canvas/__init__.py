"""The canvas. `diagram` lays a network out, `painting` draws it, and `widget` takes the input."""
