from tests.plugins.conftest import drive, own_import_path

__all__ = ["drive", "own_import_path"]
