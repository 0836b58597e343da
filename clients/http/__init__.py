"""The client's side of the HTTP routes."""
