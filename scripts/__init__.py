"""What runs from a checkout and is no part of the product."""
