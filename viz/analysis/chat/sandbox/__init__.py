"""Runs a chat template, which is someone else's code, within limits.

`process` is the caller's side, `protocol` is what passes between the two, and `rendering` is the
work. Only that side imports Jinja.
"""
