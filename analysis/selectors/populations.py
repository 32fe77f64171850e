"""What the samples behind some rounds stand for, together where their design allows it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Subquery

from coding.models import Assignment, Coder, Participant, Sample, SampledTweet
from coding.selectors import columns

_Overlaps = Counter[frozenset[Sample]]


@dataclass(frozen=True)
class Population:
    """`anchor` gives the strata. Those of `alike` share them; any others stand for themselves."""

    anchor: Sample
    alike: list[Sample]
    samples: list[Sample]
    # Set where samples are shown apart: what was coded for another one is no random part of this.
    rounds: Sequence[int] = ()
    overlap: int = 0  # by how much its samples' sizes add up to more than their tweets

    @property
    def key(self) -> int:
        return self.samples[0].pk

    @property
    def name(self) -> str:
        return " + ".join(sample.name for sample in self.samples)

    @property
    def is_known(self) -> bool:
        """A sample that was drawn elsewhere has no design to go by."""
        return bool(self.anchor.method)

    @property
    def signature(self) -> str | None:
        """Names its tweets and their strata for good, unless those grow as people code."""
        samples = (sorted(each.pk for each in some) for some in (self.samples, self.alike))
        return None if self.rounds else repr([*samples])

    def has(self, tweet: str) -> Exists:
        """A test of the tweet in this field."""
        return Exists(self._counted().filter(tweet=OuterRef(tweet)))

    @property
    def stratum(self) -> Subquery:
        """Of a tweet, and null for one that stands for itself."""
        return Subquery(_entries(self.alike).filter(tweet=OuterRef("pk")).values("stratum")[:1])

    @property
    def sampled(self) -> int:
        return sum(sample.size for sample in self.samples) - self.overlap

    @cached_property
    def sizes(self) -> dict[Hashable, int]:
        """Of the strata, in the population."""
        if not self.is_known:
            return {"": self.sampled}
        sizes: dict[Hashable, int] = {"": self.anchor.population}
        if _stratified_by(self.anchor):
            strata = self.anchor.entries.values_list("stratum")
            drawn = strata.annotate(Count("pk"), Max("probability"))
            sizes = {name: round(n / chance) for name, n, chance in drawn}
        if self.alike != self.samples and (apart := self.sampled - self.anchor.size):
            sizes[None] = apart
        return sizes

    @property
    def size(self) -> int:
        return sum(self.sizes.values())

    def strata(self) -> dict[int, str | None]:
        """By tweet."""
        found: dict[int, str | None] = {}
        alike = {each.pk for each in self.alike}
        for tweet, sample, stratum in self._counted().values_list("tweet", "sample", "stratum"):
            if found.get(tweet) is None:
                found[tweet] = stratum if sample in alike else None
        return found

    def _counted(self) -> QuerySet[SampledTweet]:
        if not self.rounds:
            return _entries(self.samples)
        coders = _who_coded(self.rounds).filter(round__sample__in=self.samples)
        return _entries(self.samples).filter(tweet__in=_coded_by(coders))


def of_rounds(rounds: Sequence[int]) -> list[Population]:
    """The one with most tweets drawn comes first. A round that has not begun changes nothing."""
    begun = list(_who_coded(rounds).values_list("round", flat=True).distinct()) or rounds
    samples = list(Sample.objects.filter(rounds__in=begun).distinct().select_related("project"))
    groups, found = _by_frame(samples), []
    earlier = [_before(sample, group) for group in groups for sample in group]
    overlaps = _overlaps([*groups, *earlier])
    for group in groups:
        pooled = _pooled(group, begun, overlaps)
        found += [pooled] if pooled else [Population(each, [each], [each]) for each in group]
    if found[1:]:
        found = [replace(each, rounds=begun) for each in found]
    return sorted(found, key=lambda each: (-each.sampled, each.key))


def why_apart(found: Sequence[Population]) -> str:
    samples = [sample for each in found for sample in each.samples]
    if not all(each.is_known for each in found):
        return "not all of them were drawn here, so their tweets' chances are unknown"
    if len(_by_frame(samples)) > 1:
        return "they were drawn from different sets of tweets"
    return "together they are no random sample of one population with one set of strata"


def _by_frame(samples: Sequence[Sample]) -> list[list[Sample]]:
    """Groups of samples that were drawn from the same tweets, but for leaving out one another."""
    if not samples:
        return []
    project, chosen = samples[0].project, {sample.pk for sample in samples}
    imports = project.imports.values_list("pk", "completed_at", "undone_at")
    # Final labels change, so the same filter on them need not have found the same tweets.
    labels = [column for column in columns.of(project).values() if column.holds_answers]
    shifting = {name for column in labels for name in (column.key, column.name)}
    groups: dict[Hashable, list[Sample]] = defaultdict(list)
    for sample in samples:
        options, then = sample.options, sample.created_at
        used = {*sample.filter.get("column", []), _stratified_by(sample)}
        frame = (
            repr(sorted(sample.filter.items())),
            *(pk for pk, came, left in imports if _by(then, came) and not _by(then, left)),
            options.get("without_retweets"),
            options.get("without_repeats"),
            frozenset(_left_out(sample) - chosen),
        )
        groups[sample.pk if not sample.method or used & shifting else frame].append(sample)
    return list(groups.values())


def _by(then: datetime, happened: datetime | None) -> bool:
    return happened is not None and happened <= then


def _pooled(group: list[Sample], rounds: Sequence[int], overlaps: _Overlaps) -> Population | None:
    ids, first = {sample.pk for sample in group}, group[0]
    for sample in group:
        before = _before(sample, group)
        if _left_out(sample) - ids != _left_out(first) - ids:
            return None
        taken = sum(each.size for each in before) - overlaps[frozenset(before)]
        if sample.population + taken != first.population:
            return None
    # Random draws from the same strata add up to a larger one, whether or not they overlap.
    if len({_stratified_by(sample) for sample in group}) == 1:
        return Population(first, group, group, overlap=overlaps[frozenset(group)])
    # A sample from all that the others left stands for that rest, and they for themselves.
    for sample in reversed(group):
        if ids - {sample.pk} <= _left_out(sample) or _is_coded_census(sample, rounds):
            return Population(sample, [sample], group, overlap=overlaps[frozenset(group)])
    return None


def _is_coded_census(sample: Sample, rounds: Sequence[int]) -> bool:
    """Until it is complete, the other samples' tweets would weigh too much in it."""
    uncoded = sample.entries.exclude(tweet__in=_coded_by(_who_coded(rounds)))
    return sample.size == sample.population and not uncoded.exists()


def _coded_by(coders: QuerySet[Participant]) -> QuerySet[Assignment]:
    """A subquery of tweets."""
    done = Assignment.objects.filter(participant__in=coders, done_at__isnull=False)
    return done.values("tweet")  # type: ignore[return-value]


def _who_coded(rounds: Sequence[int]) -> QuerySet[Participant]:
    return Participant.objects.filter(round__in=rounds, coder__kind=Coder.Kind.PERSON, done__gt=0)


def _stratified_by(sample: Sample) -> str:
    return sample.options["stratify_by"] if sample.method in Sample.STRATIFIED else ""


def _left_out(sample: Sample) -> set[int]:
    return set(sample.options.get("without_samples", []))


def _entries(samples: Sequence[Sample]) -> QuerySet[SampledTweet]:
    return SampledTweet.objects.filter(sample__in=samples)


def _before(sample: Sample, group: list[Sample]) -> list[Sample]:
    return [each for each in group if each.pk in _left_out(sample)]


def _overlaps(groups: Iterable[list[Sample]]) -> _Overlaps:
    """Of all the groups in one query."""
    several = {str(at): group for at, group in enumerate(groups) if group[1:]}
    counts = {
        at: Count("tweet", filter=Q(sample__in=group), distinct=True)
        for at, group in several.items()
    }
    entries = _entries([sample for group in several.values() for sample in group])
    found = _Overlaps()
    for at, tweets in entries.aggregate(**counts).items() if counts else ():
        found[frozenset(several[at])] = sum(sample.size for sample in several[at]) - tweets
    return found
