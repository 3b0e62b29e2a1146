"""What only the GM's battle page shows."""
