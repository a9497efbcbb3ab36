"""Letters, as one string."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from graphgames.inputs.kinds.kind import Argument, Case, Kind
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError
from graphgames.support.text import brief

MOST_LETTERS = 22


@dataclass(frozen=True)
class Letters(Kind):
    def coerce(self, value: Any, argument: Argument) -> str:
        if not isinstance(value, str):
            raise InputError(
                f'{argument.name} is {brief(value)}. Give them as one string, such as "abc".'
            )
        if len(value) > MOST_LETTERS:
            raise InputError(
                f"{len(value):,} letters have 2^{len(value)} subsets, too many to list. "
                f"Give at most {MOST_LETTERS}."
            )
        return value

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        return ({name: text} for text in ("", "a", "ab", "ba", "abc", "cab", "abcd", "search"))

    def smaller(self, value: Any, case: Case) -> Iterator[str]:
        return (value[:i] + value[i + 1 :] for i in range(len(value)))

    def random(self, rng: StableRandom, case: Case) -> str:
        return "".join(rng.pick("abcdefghkmnprstw", 4))
