"""Line charts in the course's colours, made by matplotlib, which is loaded on first use."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from graphgames.drawing.theme import COLOURS, light

_LINES = [
    ("finished-line", "o", 6, "-"),
    ("alert", "s", 9, "--"),
    ("label", "D", 11, "-."),
    ("active-line", "^", 7, ":"),
    ("muted", "v", 7, ":"),
]


@dataclass(frozen=True)
class Chart:
    """Counts against a size, one line for each series."""

    title: str
    x_label: str
    y_label: str
    xs: Sequence[int]
    series: Mapping[str, Sequence[float]]
    log: bool = False

    def text(self) -> str:
        """The numbers behind the lines."""
        rows = {self.x_label: self.xs, **self.series}
        return "\n".join([self.title, *(f"{name}: {list(row)}" for name, row in rows.items())])

    def svg(self, themed: bool = False) -> str:
        """The picture. If `themed`, it turns dark with its page."""
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        values = [y for ys in self.series.values() for y in ys]
        is_log = self.log and max(values) > 30 * min(values)  # else it would have hardly a tick

        ink, muted = light("ink"), light("muted")
        with rc_context(
            {
                "font.size": 12,
                "svg.hashsalt": "graphgames",
                "text.parse_math": False,
                "text.color": ink,
                "axes.labelcolor": ink,
                "axes.edgecolor": muted,
                "axes.facecolor": light("paper"),
                "axes.spines.top": False,
                "axes.spines.right": False,
                "xtick.color": muted,
                "ytick.color": muted,
            }
        ):
            figure = Figure(figsize=(9.2, 4), layout="constrained", facecolor=light("paper"))
            axes = figure.subplots()
            for (label, ys), (colour, marker, size, line) in zip(
                self.series.items(), _LINES, strict=False
            ):
                style = {"color": light(colour), "marker": marker, "linestyle": line}
                hollow = {"fillstyle": "none", "markersize": size} if marker != "o" else {}
                axes.plot(self.xs, ys, label=f"{label}\n{ys[-1]:,}", **style, **hollow)  # type: ignore[arg-type]
            axes.set(xlabel=self.x_label, ylabel=self.y_label, yscale="log" if is_log else "linear")
            if not is_log:
                axes.set_ylim(bottom=0)
            axes.set_title(self.title, loc="left", fontweight="bold", fontsize=13)
            axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
            axes.yaxis.set_major_formatter("{x:,.0f}")
            axes.minorticks_off()
            axes.grid(axis="y", color=light("rule"))
            last = f"at {self.x_label.split()[-1]} = {self.xs[-1]}"
            figure.legend(
                frameon=False,
                loc="outside right center",
                title=last,
                alignment="left",
                labelspacing=0.7,
            )
            file = io.StringIO()
            figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
        return file.getvalue().replace("</svg>", f"<style>{_dark_rules() * themed}</style></svg>")


def _dark_rules() -> str:
    """matplotlib writes its colours into style attributes, where a selector can find them."""
    rules = (
        f'[style*="{paint}: {by_day}"]{{{paint}:{by_night}!important}}'
        for by_day, by_night in COLOURS.values()
        for paint in ("fill", "stroke")
    )
    return f"@media (prefers-color-scheme:dark){{{''.join(rules)}}}"
