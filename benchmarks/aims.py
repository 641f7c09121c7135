"""Figures beside their aims."""


class Aims:
    def __init__(self) -> None:
        self.missed = 0

    def check(self, figure: str, aim: str, met: bool) -> None:
        self.missed += not met
        print(f"  {figure} (aim: {aim}) {'ok' if met else 'MISSED'}")
