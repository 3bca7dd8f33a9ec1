import platform
import sys
from itertools import chain

from benchmarks import building, engine, library, page

print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
missed = 0
for figure in chain(engine.figures(), library.figures(), building.figures(), page.figures()):
    print(figure, flush=True)
    missed += not figure.met
print(f"{missed} targets missed")
sys.exit(bool(missed))
