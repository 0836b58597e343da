"""Which campaigns are loaded, whose credential is whose, and the bots and deadlines that play."""
