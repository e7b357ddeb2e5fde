import inspect

import relay_client
from relay_client import actions


def test_every_public_class_and_function_has_a_docstring_of_its_own():
    public = [getattr(relay_client, name) for name in relay_client.__all__]
    public += [
        each for each in vars(actions).values() if inspect.isclass(each) and issubclass(each, actions.Action)
    ]
    assert [each.__name__ for each in public if not each.__doc__] == []
