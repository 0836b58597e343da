"""What is true now: pure folds over the log. A fold never rolls, judges or refuses."""
