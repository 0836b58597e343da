from ..contract import Rules


class Bookmarks(Rules):
    name = "bookmarks"


RULES = Bookmarks()
