"""Events: their types, their stored form, and the hashes and proofs that go with them. No I/O."""
