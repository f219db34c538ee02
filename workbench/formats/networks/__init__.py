"""Network files. A format's module holds its syntax, and `draft` checks what any of them finds."""
