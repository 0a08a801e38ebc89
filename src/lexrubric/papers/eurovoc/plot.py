"""The table as a picture: a panel for each language and level."""

from collections.abc import Sequence
from typing import BinaryIO

from matplotlib.figure import Figure

from lexrubric.papers.eurovoc.measures import LEVELS, Score


def plot(scores: Sequence[Score], stream: BinaryIO) -> None:
    languages = list(dict.fromkeys(score.language for score in scores))
    rows = list(dict.fromkeys(score.configuration for score in scores))
    figure = Figure(figsize=(10, len(languages) * (1.1 + 0.22 * len(rows))), layout="constrained")
    panels = figure.subplots(len(languages), len(LEVELS), sharey=True, squeeze=False)
    for lang, line in zip(languages, panels, strict=True):
        for level, panel in zip(LEVELS, line, strict=True):
            for score in (score for score in scores if (score.language, score.level) == (lang, level)):
                fill = "white" if score.configuration.endswith("-not") else "C0"
                place = rows.index(score.configuration)
                panel.errorbar(score.mean, place, xerr=score.deviation, fmt="o", color="C0", markerfacecolor=fill)
                if score.configuration == "basic":
                    panel.axvline(score.mean, color="0.6", linewidth=0.8, zorder=0)
            panel.set_title(f"{lang}, {level}", fontsize="medium")
            panel.grid(axis="y", color="0.93")
    panels[0, 0].set_yticks(range(len(rows)), rows)
    panels[0, 0].set_ylim(len(rows) - 0.5, -0.5)
    figure.supxlabel("Macro-F1: mean and standard deviation. Hollow: no title. Grey line: basic.", fontsize="medium")
    figure.savefig(stream, format="png", dpi=110)
