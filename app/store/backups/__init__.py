"""Checked copies of the database: making them, thinning them out, and going back to one."""
