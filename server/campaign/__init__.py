"""The write path of one campaign: decide, append, adopt, broadcast."""
