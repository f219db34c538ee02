"""What is done with a `table`: judging its columns, editing it and summing it up."""
