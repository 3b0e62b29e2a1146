"""A campaign's story: its episodes, where the group stands, and adventure packs."""
