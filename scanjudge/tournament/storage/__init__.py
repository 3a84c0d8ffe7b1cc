"""What the folder holds, and how it is written."""
