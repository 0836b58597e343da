from ..contract import Rules


class Contests(Rules):
    name = "contests"


RULES = Contests()
