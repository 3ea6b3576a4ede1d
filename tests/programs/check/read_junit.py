import json

from junitparser import JUnitXml

report = JUnitXml.fromfile("junit.xml")
cases = [case for suite in report for case in suite]
totals = {name: getattr(report, name) for name in ("tests", "failures", "errors", "skipped")}
results = {case.name: [type(result).__name__ for result in case.result] for case in cases}
texts = {case.name: "".join(result.text or "" for result in case.result) for case in cases}
print(json.dumps({"totals": totals, "results": results, "texts": texts}))
