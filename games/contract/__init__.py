"""What a game or a feature is written against. It imports no engine and no feature."""
