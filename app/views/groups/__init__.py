"""What a chat group is told about a battle."""
