"""Placing the separate pieces of a picture in rows."""

from graphgames.animation.drawing.geometry import Box

GAP = 22


def pack(boxes: list[Box], panel_width: float) -> list[complex]:
    """How far to move each box so that, in reading order, they best fill a panel."""
    if len(boxes) < 2:
        return [0j] * len(boxes)
    widest = max(box.width for box in boxes)
    all_in_a_row = sum(box.width + GAP for box in boxes)
    widths = [widest * (all_in_a_row / widest) ** (i / 24) + 1 for i in range(25)]

    def scale(moves: list[complex]) -> float:
        corners = (c + move for box, move in zip(boxes, moves, strict=True) for c in box.corners)
        return min(Box.around(corners).scale_to_fit(panel_width), 1.06)  # with its margin

    return max((_rows(boxes, width) for width in reversed(widths)), key=scale)


def _rows(boxes: list[Box], width: float) -> list[complex]:
    moves = []
    x = y = bottom = 0.0
    for box in boxes:
        if x and x + box.width > width:
            x, y = 0, bottom + GAP
        moves.append(complex(x - box.left, y - box.top))
        x += box.width + GAP
        bottom = max(bottom, y + box.height)
    return moves
