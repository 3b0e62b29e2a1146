"""What one member may see of a battle, and may do next."""
