"""Results as files and on the clipboard."""
