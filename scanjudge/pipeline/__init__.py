"""The one route from a page to its results (`route`), and many pages over many cores (`batch`, `pool`).

Frames become pages in `watch` and `stay`, and then in `videos` or `live`.
"""
