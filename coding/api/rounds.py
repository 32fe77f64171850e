"""Rounds: opening them, their progress, and who codes in them. Nothing here tells an answer."""

import secrets
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from coding import access, sampling
from coding.api.base import ProjectView
from coding.api.inputs import StrictSerializer, id_field, ids_field, name_field
from coding.api.paging import PageQuery, page_of, paged, reply
from coding.api.schemes import versions_of
from coding.errors import InputError
from coding.models import Coder, Member, Round
from coding.selectors import columns, progress
from coding.selectors import rounds as design
from coding.services import blindness, naming, queues, rounds


class NewRoundSerializer(StrictSerializer):
    name = name_field()
    sample = id_field()
    scheme = id_field()
    scheme_version = id_field(required=False, help_text="The latest, unless given.")
    coders = ids_field(min_length=1, help_text="The `coder` of each member who is to code.")
    purpose = serializers.ChoiceField(Round.Purpose.values, default=Round.Purpose.RELIABILITY.value)
    overlap = serializers.ChoiceField(Round.Overlap.values, default=Round.Overlap.ALL.value)
    overlap_size = id_field(
        required=False,
        help_text="`fixed`: the coders for each tweet. `shared`: the tweets for everyone.",
    )
    shown_columns = serializers.ListField(
        child=serializers.CharField(), max_length=1000, default=list, help_text="Names or keys."
    )
    shows_context = serializers.BooleanField(default=True, help_text="Quoted or replied-to tweets.")
    masks_handles = serializers.BooleanField(default=False)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("overlap_size" in given) == (given["overlap"] == Round.Overlap.ALL):
            problem = "Give it with the overlaps “fixed” and “shared”, and only with those."
            raise serializers.ValidationError({"overlap_size": problem})
        return given


class RoundChangeSerializer(StrictSerializer):
    name = name_field(required=False)
    is_open = serializers.BooleanField(required=False)


class RoundSerializer(serializers.ModelSerializer[Round]):
    scheme = serializers.IntegerField(source="version.scheme_id")
    scheme_version = serializers.IntegerField(source="version.number")
    shown_columns = serializers.ListField(child=serializers.CharField())
    assigned = serializers.IntegerField(help_text="Over all people.")
    done = serializers.IntegerField()

    class Meta:
        model = Round
        # Not its seed, from which an admin who codes could work out the shared subset.
        fields = read_only_fields = (
            *("id", "name", "purpose", "sample", "scheme", "scheme_version", "is_open"),
            *("assigned", "done", "overlap", "overlap_size", "shown_columns", "shows_context"),
            *("masks_handles", "is_uploaded", "created_at"),
        )


class ProgressSerializer(serializers.Serializer[Any]):
    coder = serializers.IntegerField(source="participant.coder_id")
    name = serializers.CharField(source="participant.coder.name")
    assigned = serializers.IntegerField(source="participant.assigned")
    done = serializers.IntegerField(source="participant.done")
    dropped_out = serializers.BooleanField(source="participant.dropped_out")
    seconds = serializers.FloatField(allow_null=True, help_text="For a tweet, on average.")
    last_coded_at = serializers.DateTimeField(source="last", allow_null=True)
    remarks = serializers.IntegerField(help_text="Tweets with a flag or a note.")


class NewcomerSerializer(StrictSerializer):
    coder = id_field()


class Rounds(ProjectView):
    query = PageQuery

    @extend_schema(responses=page_of(RoundSerializer))
    def get(self, request: Request, project_id: int) -> Response:
        """List the rounds"""
        return paged(self, progress.of_rounds(self.member.project), RoundSerializer)

    @extend_schema(request=NewRoundSerializer, responses={201: RoundSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Open a round

        This freezes the scheme's version and fills the coders' queues. A training round starts
        closed, as it first needs its known answers.
        """
        project, given = self.member.project, self.sent(NewRoundSerializer)
        wanted = {"scheme": given.pop("scheme")}
        if "scheme_version" in given:
            wanted["number"] = given.pop("scheme_version")
        version = versions_of(self.member, latest="number" not in wanted).filter(**wanted).first()
        sample = project.samples.filter(pk=given.pop("sample")).first()
        if not (version and sample):
            raise InputError(
                f"This project has no such {'sample' if version else 'scheme version'}."
            )
        coders = _coders(self.member, given.pop("coders"))
        known = columns.without_answers(project)
        keys = (columns.pick(known, name).key for name in given["shown_columns"])
        given["shown_columns"] = list(dict.fromkeys(keys))
        seed = secrets.randbelow(sampling.MAX_SEED)
        round = Round(project=project, sample=sample, version=version, seed=seed, **given)
        return _state(self.member, rounds.open_round(round, coders=coders).pk, 201)


class OneRound(ProjectView):
    @extend_schema(responses=RoundSerializer)
    def get(self, request: Request, project_id: int, round_id: int) -> Response:
        """Get a round"""
        return _state(self.member, round_id)

    @extend_schema(request=RoundChangeSerializer, responses=RoundSerializer)
    def patch(self, request: Request, project_id: int, round_id: int) -> Response:
        """Close, open or rename a round"""
        round = access.round_of(self.member, round_id)
        given = self.sent(RoundChangeSerializer)
        with transaction.atomic():
            if "is_open" in given:
                rounds.set_open(round, is_open=given["is_open"])
            if "name" in given:
                naming.rename(round, name=given["name"])
        return _state(self.member, round_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, round_id: int) -> Response:
        """Delete a round in which no one has coded"""
        rounds.delete(access.round_of(self.member, round_id))
        return Response(status=204)


class RoundCoders(ProjectView):
    @extend_schema(responses=page_of(ProgressSerializer))
    def get(self, request: Request, project_id: int, round_id: int) -> Response:
        """See each person's progress, all on one page"""
        rows = progress.of(progress.people(access.round_of(self.member, round_id)))
        return reply(request, ProgressSerializer(rows, many=True).data, ())

    @extend_schema(request=NewcomerSerializer, responses={201: RoundSerializer})
    def post(self, request: Request, project_id: int, round_id: int) -> Response:
        """Add a member to a round"""
        round = access.round_of(self.member, round_id)
        (coder,) = _coders(self.member, [self.sent(NewcomerSerializer)["coder"]])
        queues.add_coder(round, coder)
        return _state(self.member, round_id, 201)


class RoundCoder(ProjectView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, round_id: int, coder_id: int) -> Response:
        """Let a coder drop out

        Their codings stay. Their open tweets go to others where the design allows.
        """
        people = design.people(access.round_of(self.member, round_id))
        queues.drop_out(get_object_or_404(people, coder=coder_id))
        return Response(status=204)


class GivingUpBlindness(ProjectView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, project_id: int, round_id: int) -> Response:
        """Give up your own blindness in a round

        This cannot be undone, and the round's report says so.
        """
        round = access.round_of(self.member, round_id)
        self.sent()
        blindness.give_up(self.member, round)
        return Response(status=204)


def _state(member: Member, round_id: int, status: int = 200) -> Response:
    round = get_object_or_404(progress.of_rounds(member.project), pk=round_id)
    return Response(RoundSerializer(round).data, status)


def _coders(member: Member, ids: list[int]) -> list[Coder]:
    known = member.project.coders.filter(member__isnull=False).in_bulk()
    if unknown := set(ids) - set(known):
        raise InputError(f"No member of this project is coder {min(unknown)}.")
    return [known[pk] for pk in dict.fromkeys(ids)]
