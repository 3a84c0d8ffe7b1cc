"""Who has an unfinished game of Hex: a search, the certificate that it writes, and a checker that shares none of it."""
