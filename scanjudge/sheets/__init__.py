"""A printed sheet: what it says of itself, and where everything stands on it in each version of the format."""
