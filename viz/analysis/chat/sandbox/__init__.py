"""Runs a chat template, which is someone else's code, in a process of its own.

`process` is the caller's side and `protocol` is what passes between the two. Everything else runs
in the worker, so only the worker imports Jinja.
"""
