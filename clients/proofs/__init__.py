"""What a device checks for itself. The page does the same in `web/features/proofs/`."""
