"""Played pages, cut into labelled views and kept in shards."""
