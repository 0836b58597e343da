"""A script: back up `TABLEE_STORE` to the file in its argument, then check that file.

Its last line is JSON: `{damage}`, which is empty for a good backup, or `{error}`.
"""

import json
import os
import sys
from pathlib import Path


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)
    # Imported here, so that this too gives way to the server.
    from tablee.clients.installed import installed_library
    from tablee.server.store import StoreError
    from tablee.server.store.copying import back_up

    from .checking import check

    path = Path(sys.argv[1])
    try:
        path.parent.mkdir(0o700)
        damage = back_up(os.environ["TABLEE_STORE"], path).damage
        checked = check(path, installed_library())
    except (StoreError, OSError) as error:
        print(json.dumps({"error": str(error)}))
        return
    causes = damage.get(None, []) + checked.damage
    for each in checked.campaigns:
        causes += [f"“{each.name}”: {cause}" for cause in damage.get(each.campaign) or each.damage]
    print(json.dumps({"damage": "; ".join(causes[:5])}))


if __name__ == "__main__":
    main()
