"""Small modules that the server uses too. They import nothing else of the client."""
