"""Finding things in the manual. Run it with ``make browser``."""

from playwright.sync_api import expect


def test_the_search_puts_the_guide_before_the_games(new_page):
    page = new_page()
    page.goto("/search.html?q=win+rate")
    expect(page.locator("#search-results")).to_contain_text("Search finished")
    links = page.locator("#search-results li > a").evaluate_all("all => all.map(a => a.pathname)")
    first_game = next(n for n, link in enumerate(links) if link.startswith("/games/"))
    assert "/guides/solving.html" in links[:first_game]
    page.close()


def test_the_index_finds_games_by_kind(new_page):
    page = new_page()
    page.goto("/games/index.html")
    shown = page.locator(".gallery li:not([hidden])")
    page.locator("#game-filter").get_by_label("Name").fill("word")
    expect(shown).to_contain_text(["Zolitaire"] * 4)
    page.locator("#game-filter").get_by_label("Name").fill("two player")
    expect(shown).to_contain_text(["High Stress", "Low Stress"])
    expect(shown).to_have_count(2)
    page.close()


def test_the_index_tells_how_hard_a_game_is_by_the_hints(new_page):
    page = new_page()
    page.goto("/games/index.html")
    spider, freecell = (
        page.locator(f'.gallery a[href="{s}.html"]') for s in ("spider", "freecell")
    )
    page.get_by_label("Won by the hints").select_option("easy")
    expect(freecell).to_be_visible()
    expect(spider).to_be_hidden()
    page.get_by_label("Won by the hints").select_option("")
    expect(spider).to_be_visible()
    page.close()
