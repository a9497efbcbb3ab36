"""A helper that several algorithms might share."""


def leader_of(leader, v):
    while leader[v] != v:
        v = leader[v]
    return v


def join(leader, v, w):
    first, second = leader_of(leader, v), leader_of(leader, w)
    if first != second:
        leader[first] = second  # two become one
