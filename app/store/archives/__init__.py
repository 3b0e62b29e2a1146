"""A whole campaign, out to one file and in from one."""
