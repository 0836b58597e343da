"""Twisted helpers that know nothing of games."""
