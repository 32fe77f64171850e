"""Signing in, joining by link, and one's own password and tokens."""

from typing import Any

from django import forms
from django.contrib import auth, messages
from django.contrib.auth import password_validation
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from coding import sessions
from coding.access import user_of
from coding.errors import InputError
from coding.models import Link, User
from coding.services import accounts, new_users
from coding.views.forms import errors_on, posted, valid_data

# Set for the session that a sign-in link opened: its owner may have forgotten the password.
_BY_LINK = "signed_in_by_link"


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not go together.",
    }


class NewAccountForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=100, help_text="As reports will show it.")
    username = forms.CharField(
        max_length=new_users.MAX_USERNAME,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "off"}),
    )
    password = forms.CharField(
        strip=False,
        help_text="At least 8 characters.",
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        try:
            return new_users.free_username(self.cleaned_data["username"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=100)
    is_read_only = forms.BooleanField(required=False)


sign_in = LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """For throttling, which must not count `Anna` and `anna` apart."""
    return User.normalize_username((credentials or request.POST).get("username", ""))


def join(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST spends the link, because chat programs fetch every address that they see."""
    link = accounts.find_link(secret)
    if link is None:
        return render(request, "accounts/link_spent.html", status=404)
    user = link.user or (
        user_of(request) if link.member and request.user.is_authenticated else None
    )
    form = forms.Form(posted(request)) if user else NewAccountForm(posted(request))
    if link.member:
        form.fields.pop("name", None)
    if form.is_valid():
        with errors_on(form):
            if isinstance(form, NewAccountForm):
                user = new_users.unsaved(**form.cleaned_data)
            assert user
            return _enter(request, link, user)
    return render(request, "accounts/join.html", {"link": link, "form": form, "account": user})


def _enter(request: HttpRequest, link: Link, user: User) -> HttpResponse:
    accounts.use_link(link, user=user)
    auth.login(request, user, backend=sessions.BACKEND)
    request.session[_BY_LINK] = bool(link.user)
    return redirect("projects")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form_class = SetPasswordForm if request.session.get(_BY_LINK) else PasswordChangeForm
    form = form_class(user, posted(request))
    for field in form.fields.values():
        field.help_text = ""
        field.widget.attrs.pop("autofocus", None)
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        request.session[_BY_LINK] = False
        messages.success(request, "Your password is changed.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@login_required
@require_POST
def new_token(request: HttpRequest) -> HttpResponse:
    given = valid_data(TokenForm(request.POST))
    secret = accounts.new_token(user_of(request), **given)
    return render(request, "accounts/token.html", {"secret": secret, **given})


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(user_of(request).tokens, pk=token_id).delete()
    messages.success(request, "The token no longer works.")
    return redirect("account")
