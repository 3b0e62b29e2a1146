"""The people around a battle: who owns what, who may do what, and what is answered for them.

Like the rules, it is pure. It is kept beside the rules' state, never inside it.
"""
