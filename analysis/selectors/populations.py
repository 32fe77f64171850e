"""What the samples behind some rounds stand for, together where their design allows it."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Count, Max, OuterRef, QuerySet, Subquery

from coding.models import Assignment, Coder, Participant, Sample, SampledTweet
from coding.selectors import columns

_STRATIFIED = (Sample.Method.PROPORTIONAL, Sample.Method.EQUAL)


@dataclass(frozen=True)
class Population:
    """`anchor` gives the strata. Those of `alike` share them; any others stand for themselves."""

    anchor: Sample
    alike: list[Sample]
    samples: list[Sample]
    # Set where samples are shown apart: what was coded for another one is no random part of this.
    rounds: Sequence[int] = ()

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
    def tweets(self) -> QuerySet[SampledTweet]:
        """A subquery."""
        return self._counted().values("tweet")  # type: ignore[return-value]

    @property
    def stratum(self) -> Subquery:
        """Of a tweet, and null for one that stands for itself."""
        return Subquery(_entries(self.alike).filter(tweet=OuterRef("pk")).values("stratum")[:1])

    @cached_property
    def sampled(self) -> int:
        return _distinct(self.samples)

    @cached_property
    def sizes(self) -> dict[Hashable, int]:
        """Of the strata, in the population."""
        if not self.is_known:
            return {"": self.sampled}
        strata = self.anchor.entries.values_list("stratum").annotate(
            Count("pk"), Max("probability")
        )
        sizes: dict[Hashable, int] = {name: round(n / chance) for name, n, chance in strata}
        if self.alike != self.samples and (apart := self.sampled - self.anchor.size):
            sizes[None] = apart
        return sizes

    @property
    def size(self) -> int:
        return sum(self.sizes.values())

    def strata(self) -> dict[int, str | None]:
        """By tweet."""
        found: dict[int, str | None] = {}
        for tweet, sample, stratum in self._counted().values_list("tweet", "sample", "stratum"):
            if found.get(tweet) is None:
                found[tweet] = stratum if any(sample == each.pk for each in self.alike) else None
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
    frames = defaultdict(list)
    for sample in samples:
        frames[_frame(sample, {each.pk for each in samples})].append(sample)
    found = []
    for group in frames.values():
        pooled = _pooled(group, begun)
        found += [pooled] if pooled else [Population(each, [each], [each]) for each in group]
    if found[1:]:
        found = [replace(each, rounds=begun) for each in found]
    return sorted(found, key=lambda each: (-each.sampled, each.key))


def why_apart(found: Sequence[Population]) -> str:
    samples = [sample for each in found for sample in each.samples]
    if not all(each.is_known for each in found):
        return "not all of them were drawn here, so their tweets' chances are unknown"
    if len({_frame(sample, {each.pk for each in samples}) for sample in samples}) > 1:
        return "they were drawn from different sets of tweets"
    return "together they are no random sample of one population with one set of strata"


def _frame(sample: Sample, chosen: set[int]) -> Hashable:
    """Equal for samples that were drawn from the same tweets, but for leaving out one another."""
    options, then = sample.options, sample.created_at
    used = {*sample.filter.get("column", []), _stratified_by(sample)}
    # Final labels change, so the same filter on them need not have found the same tweets.
    shifting = columns.with_answers(sample.project, used)
    if not sample.method or shifting:
        return sample.pk
    imports = sample.project.imports.filter(completed_at__lte=then).exclude(undone_at__lte=then)
    return (
        repr(sorted(sample.filter.items())),
        tuple(imports.values_list("pk", flat=True)),
        options.get("without_retweets"),
        options.get("without_repeats"),
        frozenset(_left_out(sample) - chosen),
    )


def _pooled(group: list[Sample], rounds: Sequence[int]) -> Population | None:
    ids, first = {sample.pk for sample in group}, group[0]
    for sample in group:
        before = [each for each in group if each.pk in _left_out(sample)]
        if _left_out(sample) - ids != _left_out(first) - ids:
            return None
        if sample.population + _distinct(before) != first.population:
            return None
    # Random draws from the same strata add up to a larger one, whether or not they overlap.
    if len({_stratified_by(sample) for sample in group}) == 1:
        return Population(first, group, group)
    # A sample from all that the others left stands for that rest, and they for themselves.
    for sample in reversed(group):
        if ids - {sample.pk} <= _left_out(sample) or _is_coded_census(sample, rounds):
            return Population(sample, [sample], group)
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
    return sample.options["stratify_by"] if sample.method in _STRATIFIED else ""


def _left_out(sample: Sample) -> set[int]:
    return set(sample.options.get("without_samples", []))


def _entries(samples: Sequence[Sample]) -> QuerySet[SampledTweet]:
    return SampledTweet.objects.filter(sample__in=samples)


def _distinct(samples: Sequence[Sample]) -> int:
    if len(samples) < 2:
        return sum(sample.size for sample in samples)
    return _entries(samples).values("tweet").distinct().count()
