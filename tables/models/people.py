"""Staff and devices. Records name them by id; names and secrets stay here, where they can be erased."""

from datetime import date, timedelta

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils.crypto import salted_hmac

from tables.actor import Actor, Role
from tables.names import name_key, number_key


class People(models.Manager["Staff"]):
    def get_queryset(self) -> models.QuerySet["Staff"]:
        return super().get_queryset().filter(system="")


class Staff(AbstractBaseUser):
    """Whoever records can name: a person, or another `system`, which has service tokens and no other way in.

    Look an id up in `objects`. List or search `people`.
    """

    username = models.CharField(
        max_length=60,
        unique=True,
        validators=[RegexValidator(r"^[\w.@+-]+\Z", "Use letters, digits and . @ + - _ only.")],
    )
    name = models.CharField(max_length=100)
    role = models.CharField(max_length=10, choices=Role)
    badge = models.CharField(max_length=30, unique=True)
    badge_key = models.TextField(default="", editable=False, db_index=True)
    pin = models.CharField(max_length=128, blank=True, editable=False)
    is_active = models.BooleanField("active", default=True)
    roles_ended = models.IntegerField(default=0, editable=False, help_text="By a change of role, or by leaving.")
    erased_as = models.CharField(max_length=64, blank=True, editable=False, help_text="Their `leaver_mark`.")
    system = models.CharField(max_length=40, blank=True, default="", editable=False)

    objects = BaseUserManager["Staff"]()
    people = People()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["name"]
        verbose_name = "member of staff"
        verbose_name_plural = "staff"

    def __str__(self) -> str:
        return self.name

    @property
    def actor(self) -> Actor:
        return Actor(self.pk, self.role, service=bool(self.system))

    @classmethod
    def with_badge(cls, badge: str) -> "Staff | None":
        """Badges from before they were matched by key may share one. Each of those is found as it is printed."""
        as_printed = cls.people.filter(badge=badge).first()
        if as_printed or not badge.strip():
            return as_printed
        alike = cls.people.filter(badge_key=number_key(badge))
        return alike[0] if len(alike) == 1 else None

    def clean(self) -> None:
        super().clean()
        key = number_key(self.badge)
        others = Staff.objects.filter(badge_key=key).exclude(pk=self.pk).exclude(badge=self.badge)
        is_kept = Staff.objects.filter(pk=self.pk, badge=self.badge)
        if key and not is_kept.exists() and (other := others.first()):
            raise ValidationError({"badge": f"That is the same badge as {other.badge}, which someone has already."})

    def get_session_auth_hash(self) -> str:
        """Django ends a session when this changes. Until a role has ended, it is what release 0.1.0 stored."""
        of_password = super().get_session_auth_hash()
        if not self.roles_ended:
            return of_password
        return salted_hmac("roles_ended", f"{of_password} {self.roles_ended}", algorithm="sha256").hexdigest()

    # What Django's admin asks of a user.

    @property
    def is_staff(self) -> bool:
        return self.is_active and self.role == Role.ADMIN

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_staff


def leaver_mark(badge: str, name: str) -> str:
    """Lets an import recognise an erased leaver. Without the site's secret key, no guess can be tried against it."""
    return salted_hmac("erased staff", f"{number_key(badge)} {name_key(name)}", algorithm="sha256").hexdigest()


class Dealer(models.Model):
    """A member of staff's licence to deal."""

    staff = models.OneToOneField(Staff, models.PROTECT, primary_key=True, related_name="dealer")
    licence = models.CharField(max_length=40, blank=True)
    expires = models.DateField(help_text="The last gaming day on which it is valid.")
    games = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.staff.name

    def may_deal(self, game: str, day: date) -> bool:
        return day <= self.expires and game_key(game) in map(game_key, self.games)


def game_key(name: str) -> str:
    """`Home Pontoon` and `home_pontoon` are one game."""
    return "".join(filter(str.isalnum, name.casefold()))


class Device(models.Model):
    """A tablet or a card reader, paired to one table. Only digests of its code and secret are kept."""

    class Kind(models.TextChoices):
        TABLET = "tablet"
        READER = "reader"

    SEEN_EVERY = timedelta(seconds=15)  # `seen_at` is written no more often

    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TABLET)
    table = models.ForeignKey("Table", models.PROTECT, related_name="devices")
    code = models.CharField(max_length=64, blank=True, editable=False, db_index=True)
    code_expires = models.DateTimeField(editable=False)
    secret = models.CharField(max_length=64, blank=True, editable=False, db_index=True)
    revoked = models.BooleanField(default=False, editable=False)
    seen_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    """The SHA-256 of a bearer token. One from a tablet's sign-in is tied to the tablet, and expires.

    Only a service token has a `role` and a `used_at`.
    """

    USED_EVERY = timedelta(minutes=1)  # `used_at` is written no more often

    staff = models.ForeignKey(Staff, models.PROTECT, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    device = models.ForeignKey(Device, models.PROTECT, null=True, editable=False, related_name="tokens")
    issued_at = models.DateTimeField(editable=False)
    expires = models.DateTimeField(null=True, editable=False)
    revoked = models.BooleanField(default=False, editable=False)
    role = models.CharField(max_length=10, choices=Role, blank=True, default="", editable=False)
    used_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return f"Token {self.pk}"
