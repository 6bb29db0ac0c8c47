from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm

from campaign.actions import accounts
from campaign.models import User
from campaign.web.forms.fields import Words


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username",)
        error_messages = {"username": {"invalid": "Use letters, digits and @ . + - _ only, with no spaces."}}


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }


class ResetForm(SetPasswordForm):  # type: ignore[type-arg]
    user: User

    def save(self, commit: bool = True) -> User:
        accounts.reset_password(self.user, self.cleaned_data["new_password1"])
        return self.user


_PASSWORD = {"password": forms.CharField(strip=False, error_messages={"required": "Give your password."})}
EMAIL = {"email": forms.EmailField(required=False, max_length=254), **_PASSWORD}
DELETION = {"typed_name": Words(150), **_PASSWORD}
FORGOTTEN = {"name": Words(254, asking="Give your user name or e-mail address.")}
