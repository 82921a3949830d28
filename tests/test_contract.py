from scripts.make_contract import FOLDER, contract_files


def test_the_browsers_types_are_those_of_the_python():
    paths = [path for path in FOLDER.rglob("*") if path.is_file()]
    written = {path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in paths}
    assert written == contract_files(), "run `python -m scripts.make_contract`"
