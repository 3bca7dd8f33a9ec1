import platform
import sys

from benchmarks import building, classes, engine, fair_game, library, page

print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
missed = 0
for part in (engine, library, fair_game, classes, building, page):
    for figure in part.figures():
        print(figure, flush=True)
        missed += not figure.met
print(f"{missed} targets missed")
sys.exit(bool(missed))
