"""The GM's word against the rules. Each override is a step that is logged and can be undone."""
