"""The web application, for any WSGI server."""

import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "intercoder.settings")
application = get_wsgi_application()
import_module("intercoder.urls")  # now, rather than during the first request
