import subprocess
import sys
from dataclasses import dataclass
from statistics import quantiles


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    least: float | None = None
    most: float | None = None

    @property
    def met(self) -> bool:
        return (self.least or 0) <= self.value <= (self.most or float("inf"))

    def __str__(self) -> str:
        target = f"at least {self.least}" if self.least else f"at most {self.most}"
        verdict = f"{target}: {'met' if self.met else 'MISSED'}" if self.least or self.most else ""
        return f"{self.name:62} {self.value:12,.2f} {self.unit:9} {verdict}"


def p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def peak_memory(code: str) -> float:
    """In megabytes, of a process that runs this code. It reads Linux's own high-water mark, since
    `getrusage` would count the memory of the process that started it.
    """
    code += "; print(open('/proc/self/status').read())"
    status = subprocess.check_output([sys.executable, "-c", code], text=True)
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
