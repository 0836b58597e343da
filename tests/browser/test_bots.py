"""One person, from the printed link to a table in play."""

from playwright.sync_api import expect


def test_the_home_page_sets_up_a_table_of_bots_for_each_game(server, person):
    host = person()
    host.page.goto(server.link)
    games = host.page.locator("form", has_text="Essayer avec des robots").get_by_role("button")
    expect(games.first).to_have_text("La guilde")
    host.look("home")
    for title in games.all_text_contents():
        host.page.goto(f"{server.url}/#")
        games.filter(has_text=title).click()
        host.is_online()
        arrival = host.seq()
        host.page.wait_for_function(
            "seq => document.querySelector('.table').dataset.seq > seq", arg=arrival
        )
        expect(host.panel("table").locator(".seats > li", has_text="robot")).to_have_count(4)
        host.look(f"bots-{title}")
