"""Loading campaigns and looking up credentials, and the bots and deadlines that act unasked."""
