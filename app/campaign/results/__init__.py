"""What a battle leaves behind, and what that does to the campaign."""
