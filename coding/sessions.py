"""Django's sessions, with who is signed in looked up by SQL. The ORM took a quarter of a save."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from coding.models import User, by_sql

BACKEND = "coding.sessions.Backend"
_SESSION = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(_SESSION, [self.session_key, now])
            found = cursor.fetchone()
        return self.decode(found[0]) if found else super().load()  # which forgets the key


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = by_sql.first(User, "SELECT * FROM coding_user WHERE id = %s", user_id)
        return user if user and self.user_can_authenticate(user) else None
