"""Verifying a log with no rules: its chain, dice, piles and receipts, and the archive format."""
