"""The PATTERN argument, through `pasture life run`."""

import json
import zipfile

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_rle_needs_no_end_mark_and_a_board_may_be_numpys(pasture):
    result = pasture("life", "run", "--json", "2o$2o", "array([[1, 1]])")
    assert [answer["population"] for answer in answers(result)] == [4, 2]


def test_a_pattern_is_a_file_a_member_input_a_name_an_apgcode_or_its_text(pasture, folder):
    (folder / "block").write_text("o!")  # a file comes before a name, and a folder after
    (folder / "acorn").mkdir()
    with zipfile.ZipFile("two.zip", "w") as archive:
        archive.writestr("a.rle", "9o!")
        archive.writestr("b.rle", "2o!")
    arguments = ["block", "two.zip:b.rle", "-", "acorn", "Gosper glider gun", "xq4_153", "4o!", "[[1,1,1]]"]
    result = pasture("life", "run", "--json", *arguments, input="6o!")
    assert [answer["input"] for answer in answers(result)] == arguments
    assert [answer["population"] for answer in answers(result)] == [1, 2, 6, 7, 36, 5, 4, 3]


def test_a_soup_is_named_by_its_seed_and_index_and_fits_a_grid(pasture):
    [plain] = answers(pasture("life", "run", "--json", "soup:a:b:7"))
    [bounded] = answers(pasture("life", "run", "--json", "soup:a:b:7", "--rule", "B36/S23:T16,16"))
    assert (plain["box"], bounded["box"]) == ([0, 0, 16, 16], [-8, -8, 16, 16])
    assert plain["population"] == bounded["population"]


def test_one_that_fails_is_reported_and_the_rest_still_run(pasture):
    result = pasture("life", "run", "--json", "gone.rle", "glidder", "glider")
    missing, misspelt, good = answers(result)
    assert missing == {"input": "gone.rle", "error": "gone.rle: No such file or directory."}
    assert "Did you mean glider?" in misspelt["error"]
    assert (good["population"], result.exit_code) == (5, 1)


def test_without_json_errors_go_to_standard_error_and_hold_no_escapes(pasture):
    result = pasture("life", "run", "\x1b[2J.rle", "block")
    assert "block" in result.stdout
    assert result.stderr.endswith("Error: \\x1b[2J.rle: No such file or directory.\n")
