"""What happened: events, their stored form, and the proofs that go with them. No I/O."""
