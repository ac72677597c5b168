"""The exception that every reader raises."""


class ParseError(Exception):
    """An error at a line of the text being read; 0 means no line in particular."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def message(self, name: str) -> str:
        return f"{name}:{self.line}: {self.cause}" if self.line else f"{name}: {self.cause}"
