from synthio import Output


class AudioOut(Output):
    exists_on = "pybadge"
