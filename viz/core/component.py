"""What all parts of a pipeline share, and how a part is built from its entry in the file."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from viz.core.errors import quote
from viz.core.limits import MAX_MEMBERS, MAX_NESTING, OverBudget
from viz.core.spec import Spec


class Component:
    """One entry of the file, ready to run. Subclasses read their settings in `configure`."""

    kind: ClassVar[str]
    about: str  # one plain sentence on what it does, shown beside its stage
    # Old files leave `type` out. An entry with all of these keys is then this component.
    telltale_keys: ClassVar[tuple[str, ...]] = ()

    def __init__(self, spec: Spec, name: str) -> None:
        self.spec = spec
        self.name = name
        self.configure(spec)

    def configure(self, spec: Spec) -> None:
        """Read and check the settings."""

    def running(self) -> "_Running":
        """A context that names this component if the block runs out of allowance."""
        return _Running(self)


class _Running:
    """Every stage enters one for every line, and `contextmanager` is slower."""

    def __init__(self, component: Component) -> None:
        self._component = component

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, OverBudget):
            raise self._component.spec.refuse(f"{self._component.name} {error}") from None


C = TypeVar("C", bound=Component)


def build(spec: Spec, registry: Mapping[str, type[C]]) -> C:
    name = spec.optional("type", str)
    if name is None:
        for candidate, component in registry.items():
            keys = component.telltale_keys
            if keys and all(key in spec.data for key in keys):
                return component(spec, candidate)
        raise spec.refuse("missing, and the other keys do not say which component this is", "type")
    if name not in registry:
        raise spec.refuse(f"unknown type {quote(name)}; tokentrace knows {', '.join(registry)}")
    return registry[name](spec, name)


def build_all(spec: Spec | None, registry: Mapping[str, type[C]], members_key: str) -> list[C]:
    """The components of an entry in running order, with each Sequence replaced by its members."""
    if spec is None:
        return []
    built: list[C] = []

    def visit(entry: Spec, depth: int) -> None:
        name = entry.optional("type", str)
        if name == "Sequence" or (name is None and members_key in entry.data):
            if depth == MAX_NESTING:
                raise spec.refuse(f"Sequence nesting is deeper than the limit of {MAX_NESTING}")
            for member in entry.children(members_key):
                visit(member, depth + 1)
        elif len(built) == MAX_MEMBERS:
            raise spec.refuse(f"the Sequence is longer than the limit of {MAX_MEMBERS:,} members")
        else:
            built.append(build(entry, registry))

    visit(spec, 0)
    return built
