import csv
import io
import json
from zipfile import ZipFile

import pytest

from serpentina.storage import misreads, score_sheet
from tests.tables import EXAMPLE, REVOKED


def test_scripts_get_the_file_of_the_first_release(phone):
    match = phone.start("Đorđe", "Милица").photograph().record().enter(3).match
    assert score_sheet.for_scripts(match).decode() == (
        '\ufeff"deal","director","points","agreed","counted","runs","cards",'
        '"player_1","total_1","player_2","total_2"\r\n'
        f'1,"Đorđe",14,0,1,"sheet","{EXAMPLE}","Đorđe",14,"Милица",0\r\n'
        '2,"Милица",3,1,1,"sheet","","Đorđe",14,"Милица",3\r\n'
    )


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), ("\t@a", "'@a"), ("-2", "'-2"), ("+a", "'+a"), ('a,"b";', 'a,"b";')],
)
def test_names_stay_text_in_a_spreadsheet(phone, name, cell):
    match = phone.start(name).enter(1).match
    for text, delimiter in (
        (score_sheet.for_scripts(match).decode("utf-8-sig"), ","),
        (score_sheet.for_spreadsheets(match, score_sheet.COLUMNS).decode("utf-16"), "\t"),
    ):
        (row,) = csv.DictReader(io.StringIO(text), delimiter=delimiter)
        assert row["director"] == row["player_1"] == cell


def test_only_corrected_photos_are_exported_with_the_right_cards(phone, database):
    phone.start().photograph(REVOKED).record().photograph(jpeg=b"misread").choose(3, "9S").record()
    misreads.write_zip(database, file := io.BytesIO())
    archive = ZipFile(file)
    (table,) = json.loads(archive.read("serpentina-misreads/labels.json"))["tables"]
    assert (table["rows"][0][3], table["read"][3]) == ("9S", "8S")
    assert archive.read(f"serpentina-misreads/{table['file']}") == b"misread"
    assert len(archive.namelist()) == 2
