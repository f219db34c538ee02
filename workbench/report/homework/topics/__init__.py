"""What each model gives, what it asks by default, and how its numbers may differ."""
