"""What passes between Sortie and a chat group: OneBot's frames, typed commands and pictures."""
