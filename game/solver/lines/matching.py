"""The assignment problem, by shortest augmenting paths."""

from operator import sub

NEVER = 1 << 20  # The cost of what cannot be done.


def cheapest(costs: list[list[int]]) -> list[int] | None:
    """For each row a column of its own, at the least total cost. None if some row gets none."""
    width = len(costs[0]) if costs else 0
    if len(costs) > width:
        return None
    holders, chosen, waiting = [-1] * width, [-1] * len(costs), []
    for index, row in enumerate(costs):
        if (least := min(row)) >= NEVER:
            return None
        column = row.index(least)
        if holders[column] < 0:
            holders[column], chosen[index] = index, column
        else:
            waiting.append(index)
    prices = [0] * width
    for index in waiting:
        slack: list[int] = list(map(sub, costs[index], prices))
        came_from = [index] * width
        unsettled, settled = list(range(width)), []
        while True:
            column = min(unsettled, key=slack.__getitem__)
            if (least := slack[column]) >= NEVER // 2:
                return None
            if (holder := holders[column]) < 0:
                break
            unsettled.remove(column)
            settled.append(column)
            row = costs[holder]
            base = least - row[column] + prices[column]
            for other in unsettled:
                if (through := base + row[other] - prices[other]) < slack[other]:
                    slack[other], came_from[other] = through, holder
        for other in settled:
            prices[other] += slack[other] - least
        while column >= 0:
            holders[column] = holder = came_from[column]
            column, chosen[holder] = chosen[holder], column
    return chosen
