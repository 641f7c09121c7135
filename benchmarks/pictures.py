"""The time to draw a picture, as a ratio to merely encoding it, and its bytes: `python -m benchmarks.pictures`.

Earlier games warm the cache. Each picture of further games is then drawn as a table would ask for it ("in play",
which includes any part that is new), and once more ("warm"). Fails if a warm table takes over 3 times its encoding,
or any picture is over 200 KB.
"""

import resource
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from io import BytesIO
from statistics import median, quantiles
from typing import NamedTuple

from PIL import Image

from cogs.common.art.cache import lines, master, part, passing
from cogs.common.screens.screen import Picture
from tests.cogs.pictures.games import new_game, uploads

TABLES = (
    ("lam2", 2, {}),
    ("lam2", 6, {}),
    ("lam2", 10, {"deck": "combined"}),
    ("sherlock", 4, {}),
    ("terrors", 2, {"havens": True}),
)
WARMING_SEEDS, MEASURED_SEEDS = range(3), range(3, 6)
MOST_RATIO, MOST_BYTES = 3, 200_000


class Sample(NamedTuple):
    in_play: float
    warm: float
    encoding: float
    size: int


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(picture: Picture) -> Sample:
    draw = partial(picture.draw, picture.subject)
    in_play = seconds(draw)
    data = draw()
    image = Image.open(BytesIO(data)).convert("RGB")
    pairs = [(seconds(draw), seconds(lambda: image.save(BytesIO(), "JPEG"))) for _ in range(3)]
    warm, encoding = map(min, zip(*pairs, strict=True))
    return Sample(in_play, warm, encoding, len(data))


def report(title: str, samples: list[Sample]) -> bool:
    ratios = [sample.warm / sample.encoding for sample in samples]
    in_play = sum(sample.in_play for sample in samples) / sum(sample.encoding for sample in samples)
    sizes = [sample.size for sample in samples]
    high = quantiles(ratios, n=20, method="inclusive")[-1]
    print(
        f"| {title} | {len(samples)} | {median(sample.warm for sample in samples) * 1000:.1f} | {median(ratios):.1f}× "
        f"| {high:.1f}× | {in_play:.1f}× | {median(sizes) / 1000:.0f} | {max(sizes) / 1000:.0f} |"
    )
    return high <= MOST_RATIO and max(sizes) <= MOST_BYTES


def main() -> int:
    tables = [(new_game(name, **options), players) for name, players, options in TABLES]
    for game, players in tables:
        for seed in WARMING_SEEDS:
            for _, picture in uploads(game, players, seed):
                picture.draw(picture.subject)
    samples = defaultdict(list)
    for seed in MEASURED_SEEDS:
        for game, players in tables:
            for kind, picture in uploads(game, players, seed):
                samples[f"{game.name} {kind}, {players} players"].append(measure(picture))
    print("| Picture | Drawn | Warm, ms | Warm, median | Warm, 95th percentile | In play, mean | Median KB | Most KB |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    passed = [report(title, rows) for title, rows in samples.items()]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    kept = sum(shelf.images.currsize for shelf in (master, part, passing, lines))
    print(f"\nCaches: {kept / 2**20:.0f} MiB. Whole process: {peak / 2**20:.0f} MiB.")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
