"""A lost password: the admin's link, and the page that it opens."""

from django.contrib import auth, messages
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from coding import sessions
from coding.access import admin_page, user_of
from coding.models import Member
from coding.services import accounts, resets
from coding.views.forms import errors_on, posted


@admin_page
@require_POST
def make_link(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    other = get_object_or_404(member.project.members.exclude(user=None), pk=member_id)
    assert other.user
    context = {
        "other": other,
        "link": resets.new_link(other.user, by=user_of(request)),
        "days": resets.LIFE.days,
        "local": accounts.links_are_local(),
    }
    return render(request, "people/reset_link.html", context)


def choose_password(request: HttpRequest, secret: str) -> HttpResponse:
    reset = resets.find(secret)
    if reset is None:
        return render(request, "accounts/link_spent.html", status=404)
    form = SetPasswordForm(reset.user, posted(request))
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].label = "The same again"
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        with errors_on(form):
            resets.use(reset, password=form.cleaned_data["new_password1"])
            auth.login(request, reset.user, backend=sessions.BACKEND)
            messages.success(request, "Your password is changed.")
            return redirect("projects")
    return render(request, "people/new_password.html", {"reset": reset, "form": form})
