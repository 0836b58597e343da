"""What settles an argument about dice: the file of one roll, and the luck of the whole table."""
