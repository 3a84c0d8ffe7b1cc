"""Files in and out: the pages that a user names, their pixels, and safe writing."""
