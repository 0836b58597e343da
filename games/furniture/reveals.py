from ..contract import Rules


class Reveals(Rules):
    name = "reveals"


RULES = Reveals()
