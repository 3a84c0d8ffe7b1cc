"""From a class list, however it was saved, to the players' names."""
