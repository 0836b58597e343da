"""Starting and stopping a server: its settings, its parts and its log."""
