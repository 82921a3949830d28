"""The rules, by topic. `checkup/__init__.py` lists them in the order in which they run."""
