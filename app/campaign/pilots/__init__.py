"""A campaign's pilots: their lives, their budgets, and who may fly what."""
