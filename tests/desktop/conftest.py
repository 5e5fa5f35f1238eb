import pytest

pytest.importorskip(
    "PySide6.QtWidgets", reason="Qt's system libraries are missing: see docs/window.md", exc_type=ImportError
)


@pytest.fixture
def user(qtbot, fresh_home):
    from support.user import User

    user = User(qtbot)
    yield user
    user.leave()


@pytest.fixture
def own_model(model_home, fresh_home):
    """The user has a copy of the model, which a test may remove."""
    from support.model import linked_copy

    linked_copy(model_home, fresh_home)


@pytest.fixture(scope="session")
def typesetter(qapp):
    from untypeset_desktop.maths.typesetter import Typesetter

    typesetter = Typesetter()
    yield typesetter
    typesetter.close()
