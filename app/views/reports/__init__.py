"""What a battle report tells, and how it is put together."""
