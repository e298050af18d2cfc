"""What every admin page shares: a form that ends in an action, where Django's would save a row."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.db.models import Case, Model, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin

from casino.admin import once
from casino.admin.fields import as_count, dress
from casino.admin.left_open import catch_up, shown_now
from payouts import Invalid, Refusal
from tables import wording
from tables.actor import Actor
from tables.errors import Problem, Repeated
from tables.models import Staff
from tables.ordering import by_name


@dataclass(frozen=True)
class Secret:
    """What is shown once, and never stored."""

    title: str
    text: str
    advice: str


@dataclass(frozen=True)
class Ending:
    """An act that cannot be undone, so it is confirmed on a page of its own."""

    verb: str
    action: Callable[..., None]
    warning: str


class ActionForm(forms.BaseForm):
    SECTIONS: ClassVar[Mapping[str, Sequence[str]]] = {}
    shows_secret = False

    def act(self, by: Actor) -> Model | Secret:
        raise NotImplementedError

    def layout(self) -> Mapping[str, Sequence[str]]:
        return self.SECTIONS or {"": list(self.fields)}

    def sections(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for field in self.fields.values():
            dress(field)
        for title, names in self.layout().items():
            yield title, [self[name] for name in names]

    def refuse(self, message: str) -> None:
        """Show an action's objection, beside its field if it names one."""
        name, rest = wording.about_field(message)
        if name in self.fields:
            self.add_error(name, wording.prose(rest))
        else:
            self.add_error(None, wording.complaint(message))


class RowForm(ActionForm, forms.ModelForm[Any]):
    """Checks what is typed against a model, and never saves it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.adding = self.instance._state.adding
        for name in self._meta.fields or ():
            if isinstance(field := self.fields[name], forms.IntegerField):
                self.fields[name] = as_count(field)
            self.fields[name].show_hidden_initial = not self.adding

    def full_clean(self) -> None:
        contested = catch_up(self)
        super().full_clean()
        for name in contested:
            self.add_error(name, f"Someone has changed this to {shown_now(self[name])}. Save again to replace that.")

    def changes(self) -> dict[str, Any]:
        """Only what this person changed, so that a page left open does not undo someone else's change."""
        return {name: self.cleaned_data[name] for name in self._meta.fields or () if self.changed(name)}

    def changed(self, name: str) -> bool:
        return self.adding or name in self.changed_data


class ActionAdmin(ModelAdmin):  # type: ignore[misc]
    """Its form view opens no transaction of its own, so the record of a refusal is committed."""

    actions = None
    action_form_class: ClassVar[type[RowForm]]
    page_template = "casino/admin/form.html"
    editable = True
    named_by: str | None = None  # the field that its list is sorted by
    ending: ClassVar[Ending | None] = None

    def form_for(self, request: HttpRequest, row: Any) -> ActionForm:
        return self.action_form_class(posted(request), instance=row or self.model())

    def about(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """More for the page of one row. `facts` is a mapping of what to show beside the form."""
        return {}

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """Neither database sorts BJ2 before BJ10, so each row is given its place."""
        ordering = list(super().get_ordering(request))
        if self.named_by and (rows := self.model.objects.values_list("pk", self.named_by)):
            ordering.append(Case(*(When(pk=pk, then=place) for place, (pk, _) in enumerate(by_name(rows)))))
        return ordering

    def may_end(self, row: Any) -> bool:
        return self.ending is not None

    def after(self, request: HttpRequest, saved: Any) -> HttpResponse:
        return self.to_list(request)

    def to_list(self, request: HttpRequest) -> HttpResponse:
        again = "add" if "_addanother" in request.POST else "changelist"
        return redirect(f"admin:tables_{self.opts.model_name}_{again}")

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """Django would let a list be filtered by any column, a PIN's hash included."""
        return any(lookup in (f"{name}__exact", f"{name}__id__exact") for name in self.list_filter)

    def get_urls(self) -> list[URLPattern]:
        name = f"tables_{self.opts.model_name}"
        kept = [url for url in super().get_urls() if url.name in (f"{name}_changelist", f"{name}_add")]
        kept.append(self.url("change", self.change_view))
        if self.ending:
            kept.append(self.url(self.ending.verb, self.end_view))
        return kept

    def url(self, word: str, view: Callable[..., HttpResponse]) -> URLPattern:
        page: Callable[..., HttpResponse] = self.admin_site.admin_view(view)
        return path(f"<object_id>/{word}/", page, name=f"tables_{self.opts.model_name}_{word}")

    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *_: object) -> HttpResponse:
        row = None if object_id is None else self.row(request, object_id)
        form = None
        if row is None:
            form = self.form_for(request, None)
        elif self.editable:
            # The form gets a copy of its own, since checking it writes what was typed on the row.
            form = self.form_for(request, self.row(request, row.pk))
        if form and form.is_valid():
            try:
                saved = form.act(actor(request))
            except (Invalid, Refusal, Problem, Repeated) as error:
                form.refuse(once.objection(error))
            else:
                if isinstance(saved, Secret):
                    return self.page(request, "casino/admin/secret.html", saved.title, secret=saved)
                messages.success(request, f"{saved} is saved.")
                return self.after(request, saved)
        # Asked last, because the first of the two may land at any moment, and make the second's values look taken.
        if form and once.was_done(request):
            return self.sent_twice(request, shows_secret=form.shows_secret)
        ending = self.ending if row and self.may_end(row) else None
        title = str(row) if row else f"Add a {self.opts.verbose_name}"
        about = self.about(request, row) if row else {}
        return self.page(request, self.page_template, title, form=form, original=row, ending=ending, **about)

    def end_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        assert self.ending
        row = self.row(request, object_id)
        refusal = ""
        if request.method == "POST":
            try:
                self.ending.action(row.pk, by=actor(request))
            except (Refusal, Problem, Repeated) as error:
                if once.was_done(request):
                    return self.sent_twice(request)
                refusal = once.objection(error)
            else:
                messages.success(request, f"The {self.opts.verbose_name} is {self.ending.verb}d.")
                return redirect(f"admin:tables_{self.opts.model_name}_changelist")
        title = f"{self.ending.verb.capitalize()} {row}?"
        return self.page(request, "casino/admin/end.html", title, original=row, ending=self.ending, refusal=refusal)

    def sent_twice(self, request: HttpRequest, *, shows_secret: bool = False) -> HttpResponse:
        messages.info(request, once.DONE_ALREADY)
        if shows_secret:
            messages.warning(request, "Its secret is shown only once. If you missed it, revoke it and add another.")
        return self.to_list(request)

    def row(self, request: HttpRequest, id: object) -> Any:
        row = self.get_object(request, id)
        if not row:
            raise Http404
        return row

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        shared[once.FIELD] = once.new_form_key()
        return TemplateResponse(request, template, shared | context)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def actor(request: HttpRequest) -> Actor:
    assert isinstance(request.user, Staff)
    return replace(request.user.actor, key=once.key_of(request))
