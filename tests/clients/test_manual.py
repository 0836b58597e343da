"""The bot in docs/program/client.md, run as a reader would run it."""

import re
import subprocess
import sys
from pathlib import Path

from pytest_twisted import ensureDeferred

from support.waiting import eventually, soon

MANUAL = Path(__file__).parents[2] / "docs/program/client.md"


@ensureDeferred
async def test_the_ten_line_bot_plays(live, tmp_path):
    source = re.search(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    assert len([line for line in source.splitlines() if line]) <= 10
    (tmp_path / "bot.py").write_text(source, "utf-8")
    invitation, _ = await live.table("free")
    gm = await live.client(invitation.gm)
    with subprocess.Popen([sys.executable, "bot.py", invitation.url], cwd=tmp_path) as bot:
        try:
            await eventually(lambda: live.count_welcomed() == 2)
            await gm.do("say", text="oracle")
            while (event := await soon(gm.next_event())).type != "rolled":
                pass
        finally:
            bot.kill()
    assert (event.by, event.proof, event.data["label"]) == ("s2", "proven", "oracle")
