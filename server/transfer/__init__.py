"""Campaigns and sheets that leave or enter a server: export, import, fork and restore."""
