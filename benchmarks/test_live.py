import pytest

pytestmark = pytest.mark.training


def test_both_editions_keep_a_whole_match_from_the_fake_camera(tmp_path):
    """The film shows only the finished tables, over and over, so a slow machine misses none."""
    from playwright.sync_api import sync_playwright

    from benchmarks import live, rendered_films
    from models.training.render.story import Mishap
    from tests.harness import Server, Site

    footage = rendered_films.film("live", [Mishap.NONE] * 8, live.SIZE, 60, lettering="A J Q K")
    frames = (footage.frame(deal.done_at + 1).copy() for deal in footage.story.deals)
    film = live.write_film((one for one in frames for _ in range(3)), tmp_path / "match.mjpeg", 1)
    totals = [label["total"] for label in rendered_films.labels(footage.story)]
    with sync_playwright() as playwright:
        for edition in (Server(tmp_path), Site.built(tmp_path / "www")):
            with edition, live.app_over(playwright, edition, film) as page:
                live.watch_a_match(page)
                page.wait_for_selector(".deals > .played:nth-child(8)", timeout=300_000)
                assert sorted(live.points_on(page)) == sorted(totals)
