"""Replaying a log, whether it is read from a store or from an archive."""
