import pytest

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


def test_tonights_standings_cover_all_tables_and_only_tonight(evening, wait):
    text = evening.tap("Matches").text
    assert "Ana 2–1 66 : 48 Cveta 1–0 36 : 4 Dado 0–0 5 : 0 Boris 0–2 12 : 67" in text
    assert text.count("under way") == 1
    wait(hours=13)
    assert "Tonight" not in evening.text


def test_a_players_page(evening):
    text = page_of(evening, "Ana").text
    assert "Wins 2 Losses 1 Average as Director 5.5 Conceded as Defender 4.0" in text
    assert "Best deal: 14 points 5 J 2 8 8 8" in text
    assert "Ana 2 : 0 Boris Ana 0 : 1 Cveta" in text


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


def test_a_match_started_with_the_clock_ahead_is_not_tonights(phone, wait):
    wait(days=365)
    phone.start().enter(3)
    wait(days=-365)
    assert "Tonight" not in phone.tap("Matches").text
