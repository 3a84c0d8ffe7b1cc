"""Results for people and for other programs: text, CSV, SGF and the overlay."""
