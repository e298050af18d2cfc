import pytest

from tables.models import Staff


class Admin:
    """Sends a page's form back as a browser would, with some fields changed."""

    def __init__(self, client):
        self.client = client

    def get(self, path):
        return self.client.get(f"/admin/tables/{path}")

    def shown(self, path):
        fields = {}
        for field in self.get(path).context["form"]:
            if (value := field.value()) is not None:
                fields[field.html_initial_name] = fields[field.html_name] = value
        return fields

    def post(self, path, fields=None):
        return self.client.post(f"/admin/tables/{path}", fields)

    def save(self, path, **changes):
        return self.post(path, self.shown(path) | changes)


@pytest.fixture
def admin(floor, client):
    client.force_login(Staff.objects.get(username="admin"))
    return Admin(client)
