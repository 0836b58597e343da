"""From a command to its events. It is handed the rules, and does no I/O."""
