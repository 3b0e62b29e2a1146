"""The intermission's pages: funds, the upgrade screen, and the GM's prices."""
