"""The one port: HTTP connections, the page's files and the routes."""
