"""What a notebook shows of a result. It is plain HTML and SVG, with no script and no MathML, which
the viewers of saved notebooks strip."""
