"""What one member may see of a campaign between its battles."""
