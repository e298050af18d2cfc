"""Pages fetched without a browser."""

import pytest
from django.test import Client

from tables.models import Staff


@pytest.fixture
def visit():
    """`visit("pit", "/floor")` is that page's response, for that user."""

    def get(user, path, status=200):
        client = Client()
        client.force_login(Staff.objects.get(username=user))
        response = client.get(path)
        assert response.status_code == status
        return response

    return get
