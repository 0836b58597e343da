"""A refusal changes nothing. Its code is stable; its words are the text `refusal.<code>`."""


class Refusal(Exception):
    def __init__(self, code: str, **details: str | int) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Refusal) and self.args == other.args

    def __hash__(self) -> int:
        return hash(self.code)
