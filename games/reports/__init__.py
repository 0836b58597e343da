"""The read side: from records to a chronicle, replay frames or the file of a roll. No I/O."""
