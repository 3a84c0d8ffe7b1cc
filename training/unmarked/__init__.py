"""Simulated boards with no markers, in the many styles that other people print, draw and show on screens."""
