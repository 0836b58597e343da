"""The games and the add-on that come with Tablée. They import `tablee.games` alone."""
