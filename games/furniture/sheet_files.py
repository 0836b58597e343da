from ..contract import Rules


class SheetFiles(Rules):
    name = "sheet_files"


RULES = SheetFiles()
