"""From a board that was found to its marks."""
