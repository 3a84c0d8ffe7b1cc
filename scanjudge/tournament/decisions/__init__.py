"""The organiser's decisions: checked, put into words and added to the history."""
