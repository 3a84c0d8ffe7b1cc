"""What follows from the stored pages and rulings: each game's state, the questions and the standings."""
