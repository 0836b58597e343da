"""The real host, session and client, with a seeded clock, network, store and entropy."""
