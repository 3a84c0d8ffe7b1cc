"""What a hand draws: paths, signs, pens and writers."""
