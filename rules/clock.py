from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Milestone:
    chapter: int = 1
    position: int = 1

    def following(self, per_chapter: int) -> Milestone:
        if self.position >= per_chapter:
            return Milestone(self.chapter + 1, 1)
        return Milestone(self.chapter, self.position + 1)
