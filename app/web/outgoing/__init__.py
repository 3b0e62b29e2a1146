"""What is sent back: pages, errors, static files and a socket's frames."""
