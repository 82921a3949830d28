from tests.loading.mock_hub import hub_fixture  # noqa: F401
