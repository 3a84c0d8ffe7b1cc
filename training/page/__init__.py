"""The page itself: its paper and print, the things on it, and the light and lens."""
