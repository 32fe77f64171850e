"""Uploads sheets of codings through the pages, sending forms as a browser would."""

from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve

from analysis.selectors import reports as stored_reports
from analysis.services import reports
from coding.codebook.answers import in_words
from coding.models import Coding, SheetUpload
from coding.services import jobs


class Upload:
    """Sheets are bytes, or text with a slash for a line break."""

    def __init__(self, study, *sheets, names=("Ann.csv", "Bo.csv")):
        self.study, self.client = study, study.client(study.admin)
        contents = (s.replace("/", "\n").encode() if isinstance(s, str) else s for s in sheets)
        files = [SimpleUploadedFile(*each) for each in zip(names, contents, strict=False)]
        self.url = self.client.post(study.url("upload-codings"), {"files": files}).url
        self.pk = resolve(self.url).kwargs["upload_id"]
        self._show(self.client.get(self.url))

    def send(self, changes=(), button="update"):
        """Changes are keyed by a control's name or label, and give the text of an option."""
        form = self.page.context["form"]
        data = {field.name: "" if field.value() is None else field.value() for field in form}
        for key, value in dict(changes).items():
            (field,) = (f for f in form if key in (f.name, f.label, _spoken(f)))
            options = {text: sent for sent, text in getattr(field.field, "choices", ())}
            data[field.name] = options.get(value, value) if isinstance(value, str) else value
        data |= {button: "", "preview": self.page.context["job"].pk}
        return self._show(self.client.post(self.url, data, follow=True))

    def finish(self, changes=()):
        self.send(changes, "start")
        assert self.round, self.text.partition("<main>")[2]
        return self.round

    def post(self, name, **data):
        return self._show(self.client.post(self.study.url(name, self.pk), data, follow=True))

    @property
    def round(self):
        return SheetUpload.objects.get(pk=self.pk).round

    @property
    def found(self):
        return self.page.context["found"]

    def _show(self, page):
        assert page.status_code == 200
        self.page, self.text = page, unescape(page.content.decode())
        assert " --" not in self.text, "a page names an option of the command"
        return self


def _spoken(field):
    return field.field.widget.attrs.get("aria-label")


def answers(round):
    """Each coding as (text or id of the tweet, coder, variable, answer in words), sorted."""
    variables = round.version.codebook.by_id
    return sorted(
        (
            coding.assignment.tweet.text or coding.assignment.tweet.source_id,
            coding.assignment.participant.coder.name,
            variables[coding.variable_id].name,
            in_words(variables[coding.variable_id], coding.answer),
        )
        for coding in Coding.objects.filter(assignment__participant__round=round, replaced_at=None)
    )


def report(round):
    jobs.run(reports.request(round).pk, reports.compute)
    return stored_reports.stored(round)["variables"]
