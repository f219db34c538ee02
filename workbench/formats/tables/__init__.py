"""Tables as people save them.

A file goes through three stages: `delimited`, `sheets` or `arff` split it into rows; `layout`
and `body` find the table among them; and `columns` turns its text into labels and numbers.
"""
