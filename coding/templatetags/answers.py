"""Answers in templates."""

from django import template

from coding.codebook import answers
from coding.codebook.structure import Variable

register = template.Library()


@register.filter
def in_words(answer: answers.Answer, variable: Variable) -> str:
    return answers.in_words(variable, answer)
