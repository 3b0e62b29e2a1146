"""Machines as CSV or XLSX, with one row a weapon."""
