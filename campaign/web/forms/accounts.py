from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from campaign.models import User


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
