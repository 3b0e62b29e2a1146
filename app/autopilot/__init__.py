"""A player made of quick estimates. It is pure, and only ever chooses among legal commands."""
