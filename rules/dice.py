from dataclasses import dataclass

from rules.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    typed: bool = False
    sides: int = 20

    def __post_init__(self) -> None:
        if not 1 <= self.face <= self.sides:
            raise Refusal(
                f"A d{self.sides} shows 1 to {self.sides}, not {self.face}.", rule="K5", field="die"
            )


D20 = tuple(Die(face) for face in range(1, 21))
