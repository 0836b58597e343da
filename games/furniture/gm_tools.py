from ..contract import Rules


class GmTools(Rules):
    name = "gm_tools"


RULES = GmTools()
