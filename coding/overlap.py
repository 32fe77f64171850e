"""Which coders get which tweets. No Django."""

from collections.abc import Mapping, Sequence

import numpy as np

Teams = Mapping[int, Sequence[int]]  # the coders of each tweet


def fill(
    teams: Teams, wanted: Mapping[int, int], coders: Sequence[int], *, seed: int
) -> dict[int, list[int]]:
    """The tweets to add to each of `coders`, so that every team reaches its wanted size if it can.

    Each place goes to the coder who has least work and least in common with the rest of the team.
    """
    random = np.random.RandomState(seed)
    place = {coder: index for index, coder in enumerate(coders)}
    present = {tweet: [place[c] for c in teams.get(tweet, ()) if c in place] for tweet in wanted}
    shared = np.zeros((len(coders), len(coders)))  # tweets in common; one's load on the diagonal
    for team in present.values():
        for member in team:
            shared[member, team] += 1
    added: dict[int, list[int]] = {coder: [] for coder in coders}
    for tweet in shuffled(sorted(wanted), seed=seed):
        team = present[tweet]
        places = min(wanted[tweet] - len(teams.get(tweet, ())), len(coders) - len(team))
        for _ in range(places):
            cost = shared.diagonal() + random.random_sample(len(coders)) / 2
            for member in team:
                cost += shared[member]
            cost[team] = np.inf
            chosen = int(cost.argmin())
            for member in team:
                shared[member, chosen] += 1
                shared[chosen, member] += 1
            shared[chosen, chosen] += 1
            team.append(chosen)
            added[coders[chosen]].append(tweet)
    return added


def shuffled(tweets: Sequence[int], *, seed: int | Sequence[int]) -> list[int]:
    return [tweets[index] for index in np.random.RandomState(seed).permutation(len(tweets))]
