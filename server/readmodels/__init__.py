"""All that is folded from the store. Each part is a cache, which the log can make again."""
