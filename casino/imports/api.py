"""A route for each kind of import. Its body is a form with the file, as `curl -F file=@list.csv` sends one."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import IO, Any

from django.http import HttpResponseBase
from django.http.multipartparser import MultiPartParserError
from django.utils.crypto import salted_hmac
from django.utils.datastructures import MultiValueDict
from drf_spectacular.utils import extend_schema_field
from rest_framework.exceptions import ParseError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, ChoiceField, FileField, ListField, ValidationError

from casino.decoding import codec_named
from casino.imports import amounts, answers, dates
from casino.imports.batch import Kind
from casino.imports.counts import COUNTS
from casino.imports.headings import IGNORE, read_meaning
from casino.imports.history import HISTORY
from casino.imports.importing import KINDS, import_file
from casino.imports.preview import Unclear
from casino.imports.rows import Conventions
from casino.imports.sheets import LARGEST_FILE
from payouts import Invalid
from tables.actions.access import prove_pin
from tables.actor import Actor
from tables.api.callers import actor_of
from tables.api.fields import Text
from tables.api.keys import read_key
from tables.api.routes import Act
from tables.api.views import patterns
from tables.api.wire import TooLarge
from tables.errors import Repeated
from tables.models import Record

AS_A_FORM = "Send the file in a multipart/form-data body, with a file name, as curl does for -F file=@list.csv."
FOR_HOST_NAMES = {"idna", "punycode"}
"""The time that these codecs take grows with the square of a text's length."""


class FormParser(MultiPartParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return super().parse(stream, media_type, parser_context)
        except (ParseError, MultiPartParserError):
            raise ParseError(AS_A_FORM) from None


@extend_schema_field({"type": "string", "format": "binary"})
class File(FileField):
    default_error_messages = {"required": AS_A_FORM, "invalid": AS_A_FORM}

    def to_internal_value(self, data: Any) -> Any:
        file = super().to_internal_value(data)
        if file.size > LARGEST_FILE:
            raise TooLarge(f"The file is larger than {LARGEST_FILE >> 20} MB. Split it.")
        return file.read()


class Option(Text):
    """Text that is read as the command reads it."""

    def __init__(self, read: Any, **options: Any) -> None:
        super().__init__(**options)
        self.read = read

    def run_validation(self, *given: Any) -> Any:
        text = super().run_validation(*given)
        try:
            return text and self.read(text)
        except Invalid as error:
            raise ValidationError(error.message) from None


class Import(Act):
    parser = FormParser

    def __init__(self, kind: Kind) -> None:
        name = f"import_{kind.name}"
        action = partial(import_file, kind)
        super().__init__(name, f"imports/{kind.name}", action, answer=answers.IMPORTED, roles=kind.roles, **_form(kind))
        self.kind = kind
        self.description = f"Import {kind.name} from a CSV or XLSX file, unless a row is bad.\n{kind.about}"

    def respond(self, request: Request, path: dict[str, Any]) -> HttpResponseBase:
        if request.query_params:  # or ?dry_run=true would be passed over, and the file imported
            raise Invalid("Give the options in the form, beside the file, and not in the address.")
        by = actor_of(request)
        form = self.arguments(_fields(request.data))
        key = read_key(request.headers.get("Idempotency-Key", ""), by, self.name, path, _said(form))
        try:
            if not form.get("dry_run") and (record := Record.objects.filter(key=key.digest).first()):
                raise Repeated(record)
            batch = self.handler(
                form["file"],
                by=replace(self._signed(by, form), key=key),
                dry_run=form.get("dry_run", False),
                conventions=_conventions(form),
                supersede=form.get("supersede", ""),
            )
        except Repeated as repeated:
            return self._again(repeated.record, key, by)
        except Unclear as question:
            return answers.unclear(question, self.kind)
        if batch.faults:
            return answers.bad_rows(batch)
        return Response(answers.imported(batch, self.kind), status=201)

    def _signed(self, by: Actor, form: Mapping[str, Any]) -> Actor:
        if self.kind is not COUNTS:
            return by
        return replace(by, second=prove_pin(by=by, badge=form["badge"], pin=form["pin"]))


def _form(kind: Kind) -> dict[str, Any]:
    meanings = ", ".join(column.name for column in kind.columns)
    fields = {
        "file": File(allow_empty_file=True, help_text=f"CSV or XLSX, of up to {LARGEST_FILE >> 20} MB."),
        "dry_run": BooleanField(required=False, help_text="Check the file, store nothing, and leave the key unused."),
        "dates": ChoiceField(list(dates.ORDERS), required=False, help_text="How to read 03/04/2026."),
        "decimal": ChoiceField(list(amounts.MARKS), required=False, help_text="The decimal mark."),
        "encoding": Option(_encoding, required=False, help_text="Of a text that is not Unicode or Windows-1252."),
        "column": ListField(
            child=Option(read_meaning),
            required=False,
            help_text=f"HEADING=FIELD says what a column is. FIELD is {meanings} or {IGNORE}.",
        ),
    }
    if kind is HISTORY:
        fields["supersede"] = Text(200, required=False, help_text="Why imported days that differ are to be replaced.")
    if kind is COUNTS:
        fields["badge"] = Text(30, help_text="The second cashier's.")
        fields["pin"] = Text(64)
    return fields


def _encoding(name: str) -> str:
    codec = codec_named(name)
    if codec in FOR_HOST_NAMES:
        raise Invalid(f"No file is saved as {codec}. Name an encoding like cp1250.")
    return codec


def _fields(posted: object) -> dict[str, Any]:
    if not isinstance(posted, MultiValueDict):  # there is no body, so the parser was not asked
        raise ParseError(AS_A_FORM)
    fields = {}
    for name, values in posted.lists():
        if name != "column" and len(values) > 1:
            raise ValidationError({name[:40]: ["It is given twice."]})
        fields[name] = values if name == "column" else values[0]
    return fields


def _said(form: Mapping[str, Any]) -> dict[str, Any]:
    """A request's digest is kept for good, and a file may hold secrets. So it goes in under the site's key."""
    return {**form, "file": salted_hmac("imported file", form["file"], algorithm="sha256").hexdigest()}


def _conventions(form: Mapping[str, Any]) -> Conventions:
    columns = dict(form.get("column", []))
    return Conventions(form.get("dates"), form.get("decimal"), form.get("encoding") or None, columns)


urlpatterns = patterns(imports=[Import(kind) for kind in KINDS.values()])
