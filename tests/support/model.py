"""Real exports of the real model, made once for the whole run."""

import pytest

from untypeset_export import export_model


@pytest.fixture(scope="session")
def model_home(tmp_path_factory):
    """A folder for UNTYPESET_HOME that holds the CPU's model. The checkpoint is downloaded if it is not cached."""
    home = tmp_path_factory.mktemp("model-home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UNTYPESET_HOME", str(home))
        export_model()
    return home
