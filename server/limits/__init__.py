"""What one client may take: rates, connections and uploads, by address and by seat."""
