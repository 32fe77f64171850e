"""The one exception that reaches users."""


class InputError(ValueError):
    """Something cannot be done as asked, and nothing was changed.

    Pages, the API and the command line show the message as it is, so it names the cause and,
    where there is one, the way out.
    """
