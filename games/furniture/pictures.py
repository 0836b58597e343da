from ..contract import Rules


class Pictures(Rules):
    name = "pictures"


RULES = Pictures()
