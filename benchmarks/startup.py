"""Times `import behave` and `behave summary` against `import numpy`, each in a new process.

python benchmarks/startup.py
"""

import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

from behave import TaskSuite

REPEATS = 15


def arbitrary_scores(texts: list[str]) -> list[list[float]]:
    """Fails about half of every test, which is the most work for a summary."""
    positive = [zlib.crc32(text.encode()) / 2**32 for text in texts]
    return [[1 - score, score] for score in positive]


def seconds(arguments: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "suite.pkl"))
        suite = TaskSuite.constructor("sentiment-analysis").suite
        suite.run(arbitrary_scores, classes=["negative", "positive"], verbose=False, warn=False).save(path)
        commands = {
            "import numpy": (["-c", "import numpy"], 1),
            "import behave": (["-c", "import behave"], 2),
            "behave summary": (["-m", "behave", "summary", path], 8),
        }
        # In turns, so that a busy moment slows all three.
        rounds = [[seconds(arguments) for arguments, _ in commands.values()] for _ in range(REPEATS)]
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    met = True
    for (name, (_, most)), median in zip(commands.items(), medians, strict=True):
        met &= median / medians[0] <= most
        print(f"{name:16}{median:6.3f} s{median / medians[0]:6.1f}x (at most {most})")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
