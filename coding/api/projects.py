"""Projects and rounds: where a script finds the ids that it needs."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from coding import access
from coding.api.base import ProjectView
from coding.models import Member, Round


class MembershipSerializer(serializers.ModelSerializer[Member]):
    id = serializers.IntegerField(source="project_id")
    name = serializers.CharField(source="project.name")

    class Meta:
        model = Member
        fields = ("id", "name", "role")


class RoundSerializer(serializers.ModelSerializer[Round]):
    sample = serializers.CharField(source="sample.name")
    scheme = serializers.CharField(source="version.scheme.name")
    scheme_version = serializers.IntegerField(source="version.number")

    class Meta:
        model = Round
        fields = ("id", "name", "purpose", "sample", "scheme", "scheme_version", "is_open")


class Projects(APIView):
    def get(self, request: Request) -> Response:
        memberships = access.user_of(request).memberships.select_related("project")
        return Response({"results": MembershipSerializer(memberships, many=True).data})


class Rounds(ProjectView):
    def get(self, request: Request, project_id: int) -> Response:
        rounds = self.member.project.rounds.select_related("sample", "version__scheme")
        return Response({"results": RoundSerializer(rounds, many=True).data})
