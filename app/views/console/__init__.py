"""The panel beside the board, where a decision is planned and then committed.

A page holds its plan as an opaque value and sends it back with each tap. Everything that it then
offers comes from the rules' own checks, so the browser holds no rule.
"""
