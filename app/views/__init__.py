"""What one member may see, and may do next. The modules at this level are of a battle."""
