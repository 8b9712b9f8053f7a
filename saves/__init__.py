"""Sessions on disk. The file format is public (see docs/save-format.md); this code is not."""

__all__: list[str] = []
