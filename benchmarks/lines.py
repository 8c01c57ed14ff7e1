"""A line of the benchmark's table. A peer's appears only if its answer is Denota's."""

from dataclasses import dataclass, replace

from benchmarks.measure import BenchmarkError, Run

GIGABYTE = 1e9


@dataclass
class Line:
    """A run, perhaps its ratio to another, and its targets at full size."""

    job: str
    run: Run
    ratio: float | None = None
    ratio_to: str = "Denota's time"
    seconds: float | None = None
    gigabytes: float | None = None
    least_ratio: float | None = None
    most_ratio: float | None = None

    def targets(self):
        """Each target in words, with whether it is met."""
        limits = [
            ("≤ {} s", self.seconds, lambda most: self.run.seconds <= most),
            ("≤ {} GB", self.gigabytes, lambda most: self.run.peak_bytes <= most * GIGABYTE),
            ("≥ {}×", self.least_ratio, lambda least: self.ratio >= least),
            ("≤ {}×", self.most_ratio, lambda most: self.ratio <= most),
        ]
        return {words.format(limit): met(limit) for words, limit, met in limits if limit}


def agree(name, theirs, ours):
    if theirs != ours:
        raise BenchmarkError(f"{name} and Denota disagree: {theirs} against {ours}")


def versus(name, run, ours, phases=None, **options):
    """A peer's line, counting only some of its phases if they are named."""
    agree(name, run.answer, ours.answer)
    if phases:
        run = replace(run, seconds=sum(run.phases[phase] for phase in phases))
    return Line(name, run, run.seconds / ours.seconds, **options)
