"""What the face-up cards prove."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.sherlock.cards import MORIARTY, Suspect
from rules.sherlock.state import Flaw, Flip


@dataclass(frozen=True, slots=True)
class Case:
    """A line-up and the alibis flipped so far."""

    lineup: Sequence[Suspect]
    alibis: Sequence[str]
    repeat: str | None
    """The alibi that came twice, where that convicts."""

    @classmethod
    def of(cls, lineup: Sequence[Suspect], flips: Sequence[Flip], repeats_convict: bool) -> "Case":
        alibis = [flip.alibi for flip in flips]
        # Flipping stops at a convicting repeat, so only the last card can be one.
        repeated = repeats_convict and bool(alibis) and alibis[-1] in alibis[:-1]
        return cls(lineup, alibis, alibis[-1] if repeated else None)

    def standing(self) -> tuple[int, ...]:
        """The suspects that no alibi clears."""
        return self._standing(self.alibis)

    def culprits(self) -> tuple[int, ...]:
        """The right targets: none while the case is open."""
        if self.repeat:
            return tuple(target for target, suspect in enumerate(self.lineup) if self.repeat in suspect) or (MORIARTY,)
        standing = self.standing()
        return () if len(standing) > 1 else standing or (MORIARTY,)

    def proof(self) -> tuple[str, ...]:
        """The alibis that settle the case, without any that the others make needless."""
        if self.repeat:
            return (self.repeat,)
        if not self.culprits():
            return ()
        needed = list(dict.fromkeys(self.alibis))
        for alibi in tuple(needed):
            others = [other for other in needed if other != alibi]
            if self._standing(others) == self.standing():
                needed = others
        return tuple(needed)

    def flaw(self, target: int) -> Flaw | None:
        """Why accusing this target is wrong now, or None if it is right."""
        if target in self.culprits():
            return None
        if self.repeat:
            return Flaw("suspect-matched" if target == MORIARTY else "no-match", self.repeat)
        if target == MORIARTY:
            return Flaw("suspects-left", standing=len(self.standing()))
        if clearing := [alibi for alibi in self.alibis if alibi in self.lineup[target]]:
            return Flaw("cleared", clearing[0])
        return Flaw("too-early", standing=len(self.standing()))

    def _standing(self, alibis: Sequence[str]) -> tuple[int, ...]:
        cleared = set(alibis)
        return tuple(target for target, suspect in enumerate(self.lineup) if cleared.isdisjoint(suspect))
