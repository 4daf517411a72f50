STAND_IN = True
