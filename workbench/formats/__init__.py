"""Table and network files. The names in `__all__` are the public interface."""

__all__: list[str] = []
