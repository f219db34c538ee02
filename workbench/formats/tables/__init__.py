"""Tables as people save them. `reader.examine` takes a file through five steps, once each.

1. Bytes: `source` opens it as text or as a workbook.
2. Cells: `delimited`, `sheets` or `arff` split it into a Grid of rows.
3. Layout: `layout` finds the names and the first line of data among the first rows.
4. Columns: `bulk` or `body` gathers them, and `trimming` and `totals` drop what is no data.
5. Kinds: `columns` turns their text into missing cells, numbers and labels.

Each step is a short list of rules. A rule that guesses leaves a note, and yields to an option.
"""
