"""Whatever the live story says of an event, search, the Markdown file and the HTML file say too."""

import json
import re
from collections import Counter
from urllib.request import Request, urlopen

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from support.browser import DESKTOP
from support.games import EVERY_GAME
from support.past import ANNE, BRUNO, GM, Played
from support.played import played, records_in
from tablee.games.contract.read_model import LogEntry

# An inline roll, a blank of a template, an id or a word of the code, left as it was logged.
# After a "+", the brackets are part of a formula, which is shown as it was typed.
RAW = re.compile(r"(?<!\+)\[\[|\{\w+[:}]|\b[cks]\d+\b|\b[a-z]+_[a-z]+\b|None")
# What each line says, by seq. It scrolls the chronicle back to its start, as a reader would.
READ_LINES = """async () => {
    const lines = {}, parts = ".speaker, .words, .audience, .override, .handout-text";
    // The dice as they were thrown belong to the proof, as its mark does.
    const isLeftOut = (node) => node.nodeType === Node.COMMENT_NODE || node.matches?.(".thrown");
    const text = (node) => node.data ?? [...node.childNodes]
        .map((each) => (isLeftOut(each) ? "" : text(each))).join(" ");
    const log = document.querySelector("#chronicle .log");
    for (let scrolls = 0; scrolls < 200; scrolls++) {
        for (const line of log.querySelectorAll(".lines:not(.unsent) > li")) {
            const said = [...line.querySelectorAll(parts)].map(text).join(" ");
            const { seq, type } = line.dataset;
            lines[seq] = { type, said, struck: line.matches(".struck") };
        }
        const earlier = log.querySelector(":scope > .quiet:first-child");
        if (!earlier?.offsetHeight) return lines;
        log.scrollTop = 0;
        earlier.click();
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
    throw new Error("The chronicle's start was not reached.");
}"""


def what_bots_never_do():
    table = Played()
    passeur = table.do(GM, "add_npc", name="Le passeur")
    table.do(GM, "say", text="Payez [[2d6+1]] sous.", voice=f"c{passeur}")
    for scene in ("Le quai", ""):
        table.do(GM, "move", movers=[f"c{passeur}"], scene_name=scene)
    table.do(GM, "say", text="Il pleut.", voice="narrator")
    table.do(ANNE, "say", text="Je vole [[1d4]] et [[1d8-9]]", to=[GM])
    table.do(ANNE, "roll", expr="1d6", mode="self")
    table.do(GM, "undo")
    table.do(GM, "redo")
    table.do(ANNE, "say", text="Feu [[1d8[feu]+[[1d4]]]], guet [[1d100<=55]], [[d66]]")
    for typed in ("1d20+5 adv", "3#4d6 garder 3", "1d100<=55", "2 dés 6", "4dF"):
        table.do(ANNE, "roll", expr=typed)
    blind = table.do(BRUNO, "roll", expr="3d6k2 # guet", mode="blind")
    table.do(GM, "undo")
    table.do(GM, "reveal", seq=blind)
    table.do(ANNE, "contest", seq=blind, reason="Trop tard")
    table.do(GM, "rule_on_contest", seq=blind, verdict="roll_stands", ruling="Non")
    table.do(GM, "write_handout", title="Lettre", text="Brûle-la.", to=[ANNE])
    table.do(ANNE, "pause", pause=0)
    table.do(ANNE, "resume", pause=1)
    table.do(GM, "remove_bookmark", seq=table.do(ANNE, "bookmark", name="Le gué"))
    table.do(GM, "set_role", seat=BRUNO, role="spectator")
    return table.archive()


def fetch(server, path, bearer, body=None):
    request = Request(f"{server.url}/api/{path}", body, {"Authorization": f"Bearer {bearer}"})
    with urlopen(request) as answer:
        return answer.read()


def words(text):
    return Counter(re.findall(r"\w+", text.casefold()))


def lines_on(page):
    return {int(seq): line for seq, line in page.evaluate(READ_LINES).items()}


def searched(server, token):
    """Every line of the story, and the seqs of those that are undone."""
    found, struck, answer = [], set(), {"before": 2**53}
    while answer["before"]:
        asked = json.dumps({"kind": "story", "before": answer["before"]}).encode()
        answer = json.loads(fetch(server, "search?lang=fr", token, asked))
        found, struck = found + answer["found"], struck | {*answer["struck"]}
    return found, struck


def replayed(gm, file):
    """What each line says at the end of its evening, by seq."""
    gm.page.goto(file.as_uri())
    expect(gm.chronicle().first).to_be_visible()
    said, evenings = {}, gm.page.locator("header select")
    for index in range(evenings.locator("option").count()):
        evenings.select_option(index=index)
        expect(gm.page.locator(".replay")).to_have_attribute("aria-busy", "false")
        gm.page.locator("#sheets").press("End")
        said |= {seq: line["said"] for seq, line in lines_on(gm.page).items()}
    return said


def excused_words(records):
    """The live story calls characters by their present names, and the files by those of the time.

    Search gives an override's reason without the word "arbitrage".
    """
    entries = (each for each in map(LogEntry.of, records) if each.type.startswith("character_"))
    return words(" ".join(["quelqu’un de d arbitrage", *(e.data.get("name", "") for e in entries)]))


@pytest.mark.parametrize("game", ["talk", *EVERY_GAME])
def test_no_report_drops_a_line_or_a_word_of_the_live_story(server, person, tmp_path, game):
    archive = what_bots_never_do() if game == "talk" else played(game)
    copy, gm = json.loads(fetch(server, "import", server.admin_key, archive)), person(DESKTOP)
    gm.page.goto(f"{server.url}/#token={copy['token']}")
    expect(gm.chronicle().filter(has_text="Import").last).to_be_visible()
    live = lines_on(gm.page)
    records = records_in(fetch(server, "export", copy["token"]))
    excused = excused_words(records)

    def dropped(told):
        lacking = {
            seq: (words(line["said"]) - words(told[seq])).keys() - excused
            for seq, line in live.items()
        }
        return {live[seq]["type"]: each for seq, each in lacking.items() if each}

    results, struck = searched(server, copy["token"])
    found = {each["seq"]: f"{each['line']} {each['audience']}" for each in results}
    assert found.keys() == live.keys()
    assert struck == {seq for seq, line in live.items() if line["struck"]}
    assert [text for text in found.values() if RAW.search(text)] == []
    assert dropped(found) == {}

    markdown = fetch(server, "chronicle?lang=fr", copy["token"]).decode()
    story = re.sub(r"<[^>]+>", " ", MarkdownIt().render(markdown))
    said = " ".join(line["said"] for line in live.values())
    assert (words(said) - words(story)).keys() - excused == set()
    assert not RAW.search(story)

    file = tmp_path / "story.html"
    file.write_bytes(fetch(server, "chronicle?format=html&lang=fr", copy["token"]))
    in_file = replayed(gm, file)
    assert in_file.keys() == live.keys()
    assert dropped(in_file) == {}
    if game == "talk":
        assert "Brûle-la." in " ".join(in_file.values())
        assert "De retour dans la scène principale" in said
        assert re.search(r"lance\s+4dF\s", said)
