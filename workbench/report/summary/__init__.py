"""The report: results with no arithmetic and no raw rows, on at most four pages."""
