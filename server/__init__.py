"""All the I/O: the command line, the campaign host, stores, HTTP and the WebSocket."""
