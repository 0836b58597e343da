"""The socket: `protocol` reads frames, `session` answers messages, `feed` sends events."""
