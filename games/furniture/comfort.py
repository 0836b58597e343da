from ..contract import Rules


class Comfort(Rules):
    name = "comfort"


RULES = Comfort()
