"""The forms of the sentiment pages."""

from typing import Any

from django import forms

from analysis.selectors import sentiment as stored
from analysis.selectors import stop_lists
from analysis.services import sentiment_column
from analysis.text import stop_words
from analysis.text.sentiment import names
from analysis.text.sentiment.choices import Choices
from analysis.text.sentiment.options import DEFAULT_ANCHORS, METHODS, POLARITIES, split_anchors
from coding import sampling
from coding.models import Project
from coding.views.round_setup import MemberChoices


def _text(label: str, help_text: str = "", rows: int = 3, **attrs: str) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "dir": "auto", "spellcheck": "false", **attrs})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=200_000, widget=widget
    )


class OptionsForm(forms.Form):
    method = forms.ChoiceField(choices=METHODS)
    shown_method = forms.ChoiceField(choices=METHODS, widget=forms.HiddenInput)
    positive = _text("Positive anchors", rows=4)
    negative = _text("Negative anchors", rows=4)
    polar_words = forms.BooleanField(
        label="Add the built-in polar words",
        required=False,
        help_text="Such as “wonderful” and “awful”: many in English, and the commonest in Dutch, "
        "French, German, Italian, Portuguese and Spanish.",
    )
    negation = forms.BooleanField(label="Tell “not good” from “good”", required=False)
    retweets = forms.BooleanField(label="Include retweets", required=False)
    band = forms.FloatField(
        label="Neutral band",
        required=False,
        min_value=0,
        widget=forms.NumberInput({"placeholder": "Automatic", "form": "options"}),
    )
    stop_lists = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    stop_words = _text(
        "Words to leave out",
        "They count for nothing, even as built-in polar words. Useful where a topic has its own "
        "meaning for one, as boxing has for “win”.",
    )
    entities = _text(
        "Names to follow",
        "One a line, with any aliases after a colon.",
        form="options",
        placeholder="Ada Lovelace: Ada, Lovelace\nCharles Babbage: Babbage",
    )
    shared_tags = forms.BooleanField(
        label="Count a hashtag that names several for each of them",
        required=False,
        widget=forms.CheckboxInput({"form": "options"}),
    )

    def __init__(self, data: Any, project: Project, choices: Choices) -> None:
        options = choices.options()
        initial = vars(choices) | {
            "shown_method": choices.method,
            "positive": ", ".join(options.anchors[0]),
            "negative": ", ".join(options.anchors[1]),
            "polar_words": any(options.takes_polar_words),
            "stop_words": ", ".join(choices.stop_words or ()),
            "entities": names.as_typed(choices.aliases),
        }
        super().__init__(data, initial=initial)
        lists: Any = self.fields["stop_lists"]
        lists.choices = sorted(
            stop_lists.choices(project).items(), key=lambda each: each[0] not in choices.stop_lists
        )

    def choices(self) -> Choices:
        """Anchors and a band that were left as they were do not follow to another method."""
        given = dict(self.cleaned_data)
        shown = given.pop("shown_method")
        for side, default in zip(("positive", "negative"), DEFAULT_ANCHORS[shown], strict=True):
            typed = split_anchors(given[side])
            given[side] = None if set(typed) == set(default) else typed
        if given["method"] != shown and "band" not in self.changed_data:
            given["band"] = None
        given["stop_words"] = stop_words.split(given["stop_words"]) or None
        named = names.parse(given["entities"])
        given["entities"] = [{"name": name, "aliases": others} for name, others in named.items()]
        choices = Choices(**given)
        choices.options()  # which refuses too many anchors
        return choices


class CheckForm(forms.Form):
    size = forms.IntegerField(
        label="Tweets to draw", required=False, min_value=1, max_value=sentiment_column.LARGEST_SIZE
    )
    members = MemberChoices()

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data)
        fields: Any = self.fields
        fields["members"].offer(project)
        fields["size"].widget.attrs["placeholder"] = sentiment_column.USUAL_SIZE


class ExamplesForm(forms.Form):
    entity = forms.ChoiceField(label="Naming", required=False)
    polarity = forms.ChoiceField(
        required=False, choices={"": "Any"} | {p: p.capitalize() for p in reversed(POLARITIES)}
    )
    size = forms.IntegerField(label="How many", min_value=1, max_value=stored.MOST_EXAMPLES)
    seed = forms.IntegerField(min_value=0, max_value=sampling.MAX_SEED)

    def __init__(self, query: dict[str, Any], entities: list[str]) -> None:
        super().__init__({"size": 10, "seed": 1} | query)
        field: Any = self.fields["entity"]
        field.choices = {"": "Anyone or no one"} | {name: name for name in entities}
