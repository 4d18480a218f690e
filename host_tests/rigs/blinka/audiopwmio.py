from synthio import Output


class PWMAudioOut(Output):
    exists_on = "macropad"
