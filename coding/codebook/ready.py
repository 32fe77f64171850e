"""Schemes to start from."""

from coding.codebook.structure import Document


def _categories(*rows: tuple[str, str, str]) -> list[Document]:
    return [dict(zip(("label", "definition", "examples"), row, strict=True)) for row in rows]


READY: dict[str, Document] = {
    "language": {
        "name": "Language",
        "instructions": "Judge the author's own words. Leave names, links, handles and hashtags "
        "aside.\n\nIf a tweet mixes languages, choose the one that most of its words are in.",
        "variables": [
            {
                "name": "Language",
                "question": "Which language is this tweet in?",
                "categories": _categories(
                    ("EN", "English", "Stuck on the ring road again"),
                    ("FR", "French", "Encore bloqué sur le ring"),
                    ("NL", "Dutch", "Alweer vast op de ring"),
                    ("other/unknown", "Another language, or no words to go by", "😂😂 @user"),
                ),
            }
        ],
    },
    "sentiment": {
        "name": "Sentiment",
        "instructions": "Judge the feeling that the author expresses, not how the news makes you "
        "feel. Read irony as it is meant.\n\nIf a tweet is both positive and negative, choose the "
        "stronger side, or neutral if neither is stronger.",
        "variables": [
            {
                "name": "Sentiment",
                "question": "What feeling does the author express?",
                "level": "ordinal",
                "cannot_tell": True,
                "categories": _categories(
                    ("Negative", "Complaint, anger, sadness or scorn", "Third delay. Brilliant."),
                    ("Neutral", "Information, or no clear feeling", "The 8:12 leaves from 4"),
                    ("Positive", "Praise, joy, thanks or hope", "On time, and a seat too!"),
                ),
            }
        ],
    },
    "stance": {
        "name": "Stance",
        "instructions": "The target is: (name the person, policy or claim here).\n\nJudge the "
        "author's position on the target, not the tone. An angry tweet can be in favour.",
        "variables": [
            {
                "name": "Relevance",
                "question": "Is this tweet about the target?",
                "categories": _categories(
                    ("Relevant", "It names the target or clearly refers to it", ""),
                    ("Not relevant", "It is about something else, or is spam", ""),
                ),
            },
            {
                "name": "Stance",
                "question": "Where does the author stand on the target?",
                "cannot_tell": True,
                "ask_if": {"variable": "Relevance", "categories": ["Relevant"]},
                "categories": _categories(
                    ("In favour", "Supports the target, or attacks its opponents", ""),
                    ("Against", "Opposes the target, or supports its opponents", ""),
                    ("Neither", "Reports or asks without taking a side", ""),
                ),
            },
        ],
    },
}
