"""What a sheet is called in each language. A name is a key; a label is only ever shown."""

Labels = tuple[tuple[str, str], ...]


def label(name: str, labels: Labels, language: str) -> str:
    return next((text for code, text in labels if code == language), name)
