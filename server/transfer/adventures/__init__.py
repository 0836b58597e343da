"""Adventures: a binder as a zip of Markdown files and pictures, in and out."""
