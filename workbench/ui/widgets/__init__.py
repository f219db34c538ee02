"""The pieces that all four tabs are built from."""
