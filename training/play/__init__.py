"""What is played on a board, with the truth about each place."""
