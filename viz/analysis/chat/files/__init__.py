"""A training file: many conversations, read one at a time and each checked as Chat checks one."""
