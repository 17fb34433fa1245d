import pytest

from serpentina.storage import clock, matches
from serpentina.storage.match import Match, new_id
from tests.serpentina.phones import all_matches

WIN, LOSS = [9, 1] * 4, [2, 4] * 4  # For whoever directs first.


@pytest.fixture
def evening(phone):
    phone.start("Ana", "Boris").enter(*WIN)
    phone.start("boris", "ANA").enter(*LOSS[:-1]).photograph().record()
    return phone.start("Cveta", "Ana").enter(*WIN).start("Dado", "Boris").enter(5)


def page_of(phone, name):
    return phone.do("go", page="player", player=name)


def test_two_taps_on_names_start_a_match(evening, other_phone):
    other_phone.tap("Start a match")
    for name in ("Cveta", "Boris"):
        other_phone.do("pick_player", name=name)
    assert other_phone.match.names == ("Cveta", "Boris")


def test_todays_standings_cover_all_tables(evening):
    text = evening.tap("Matches").text
    assert (
        "Ana Points 66 : 48 2–1 Cveta Points 36 : 4 1–0 Dado Points 5 : 0 0–0 "
        "Boris Points 12 : 67 0–2"
    ) in text
    assert text.count("Deal 2 of 8") == 1
    assert "Under way Boris 0 : 5 Dado Deal 2 of 8" in text
    assert "Today Ana 4 : 36 Cveta Ana 26 : 8 Boris" in text


def test_a_players_page(evening):
    text = page_of(evening, "Ana").text
    assert "Wins 2 Losses 1 Average as Director 5.5 Conceded as Defender 4.0" in text
    assert "14 scored 5 J 2 8 8 8" in text
    assert "Ana 2 : 0 Boris Ana 0 : 1 Cveta" in text
    assert "Ana 2 : 0 Boris Boris 0 : 0 Dado" in page_of(evening, "Boris").text


def test_an_average_that_ends_in_a_half_is_rounded_up(phone):
    phone.start().enter(8, 1, 8, 0, 8, 0, 9, 0)
    assert "Director 8.3 Conceded as Defender 0.3" in page_of(phone, "Ana").text


def test_a_player_is_renamed_everywhere_but_not_into_another(evening, database):
    page_of(evening, "Boris").tap("Rename", "Save", name="cveta")
    assert "There is already a player Cveta" in evening.text
    evening.tap("Save", name="Bora")
    assert [match.names for match in all_matches(database) if "Bora" in match.names] == [
        ("Dado", "Bora"),
        ("Bora", "Ana"),
        ("Ana", "Bora"),
    ]
    assert "Boris" not in evening.tap("Matches").text


def test_two_players_merge_unless_they_have_met(evening):
    page_of(evening, "Cveta").tap("Merge with", "Merge", into="Ana")
    assert "have played each other" in evening.text
    assert "Wins 1 Losses 2" in evening.tap("Merge", into="Boris").text
    assert "Cveta" not in evening.tap("Matches").text


def test_a_rename_does_not_reach_a_player_who_has_changed(evening, other_phone):
    rename = page_of(evening, "Dado").tap("Rename").hold("Save", name="Dada")
    page_of(other_phone, "Dado").tap("Merge with", "Merge", into="Cveta")
    assert "nothing was done" in rename().text
    assert "Dada" not in evening.text


def test_a_merge_can_be_undone(evening, database):
    before = all_matches(database)
    page_of(evening, "Cveta").tap("Merge with", "Merge", into="Boris")
    assert "two players again" in evening.tap("Undo the merge with Cveta").text
    assert all_matches(database) == before


def test_players_who_met_in_a_deleted_match_cannot_be_merged(phone):
    phone.start("Zoran", "Zoki").enter(3).do("delete_match")
    page_of(phone, "Zoki").tap("Merge with", "Merge", into="Zoran")
    assert "have played each other" in phone.text
    assert phone.open_bin().tap("Bring back").match.names == ("Zoran", "Zoki")


ALIKE = [("Ana", "Ана"), ("O'Neil", "O’Neil"), ("Љубица", "LJUBICA"), ("D´Arc", "D'Arc")]


def store(database, *pairs):
    """As an earlier release or a restore could."""
    with database.write_transaction() as connection:
        for names in pairs:
            matches.save(connection, Match(new_id(), names, clock.now(), ended_early=True))


def test_a_name_stored_in_two_spellings_is_one_player_with_the_later(phone, database):
    store(database, ("ANA", "Boris"), ("Cveta", "Ana"))
    text = phone.tap("Matches").text
    assert (text.count("Ana Points"), "ANA" in text) == (1, False)


@pytest.mark.parametrize(("stored", "typed"), ALIKE)
def test_a_name_in_the_other_script_or_with_another_apostrophe_is_one_player(phone, stored, typed):
    assert "must differ" in phone.start(stored, typed).text
    assert phone.start(stored, "Boris").start(typed, "Cveta").match.names == (stored, "Cveta")
    assert "must differ" in phone.start(stored, typed).text
    page_of(phone, "Boris").tap("Rename", "Save", name=typed)
    assert f"There is already a player {stored}" in phone.text


def test_a_player_can_be_respelled_in_the_other_script(phone, database):
    phone.start("Ana", "Boris").start("Ana", "Cveta")
    phone.do("change_match", first="Ана", second="Cveta", opener="first", runs="sheet")
    page_of(phone, "Boris").tap("Rename", "Save", name="Борис")
    assert [match.names for match in all_matches(database)] == [("Ана", "Cveta"), ("Ана", "Борис")]


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_two_such_players_are_merged_only_when_asked(phone, other_phone, database, one, other):
    store(database, (one, "Zoran"), (other, "Zoran"))
    assert phone.start(other, "Vera").match.names == (other, "Vera")
    assert "look like one player" in page_of(phone, other).text
    assert "look like" not in page_of(phone, "Zoran").text
    again, contrary = (other_phone.tap("Matches").hold(f"Keep {name}") for name in (one, other))

    assert "look like" not in phone.tap("Matches", f"Keep {one}").text
    assert "nothing was done" not in again().text
    assert "nothing was done" in contrary().text
    assert {match.names[0] for match in all_matches(database)} == {one}
    assert "look like" in page_of(phone, one).tap("Undo the merge").text


def test_two_such_players_who_have_met_stay_two_and_keep_their_sides(phone, database):
    store(database, ("Ана", "Ana"))
    assert "look like" not in phone.tap("Matches").text
    assert phone.start("Ana", "Ана").match.sides == (0, 1)
    assert all_matches(database)[1].sides == (1, 0)
