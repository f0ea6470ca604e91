import pandas as pd

from explorer.analysis.result import Result


def pin_a_picture(report, title, models=None, method=()):
    result = Result(title=title, table=pd.DataFrame({"word": ["king"]}), method=tuple(method))
    return report.pin(result, models or {}, title=title, svg="<svg/>")
