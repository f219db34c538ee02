"""The Network tab's document, its edits, and the results that follow from it."""
