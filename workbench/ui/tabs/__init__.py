"""The four tabs. Each adds its controls and gestures to `base.Tab`, which draws its Results."""
