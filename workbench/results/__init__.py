"""What each view says, as plain values. Nothing here knows of Qt."""
