"""How a finding names a place in a conversation or a template."""

from viz.analysis.wording import listed


def template_place(line: int | None) -> str:
    return f"chat template, line {line}" if line else "chat template"


def numbered(indexes: list[int], noun: str = "message") -> str:
    """Such as "messages 2 and 4". People count from 1."""
    numbers = [str(index + 1) for index in indexes]
    return f"{noun}{'s' * (len(numbers) > 1)} {listed(numbers)}"
