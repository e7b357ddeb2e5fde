from tests.plugins.conftest import fly, own_import_path

__all__ = ["fly", "own_import_path"]
