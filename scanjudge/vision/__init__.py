"""From a picture to readings: `find` the boards, `register` each to its print, and `read` its marks."""
