"""What Sortie ships with, as data files."""
