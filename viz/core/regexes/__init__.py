"""A file's regexes, rewritten for Python's `regex` package so that they match the same text.

The engines share most of their syntax and disagree on the details: `^`, `\\w`, `\\h`, `{1,3}+`,
`(?m)` and letter case all mean something else. So nothing is passed through. Each construct is
read and written out again in a form with one meaning, and any other is refused by name.
"""
