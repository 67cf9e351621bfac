"""Counts the test cases in meson's log, where meson itself counts only test programs.

usage: tally.py TESTLOG_JSON STATUS_OF_MESON_TEST
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

VERDICTS = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}
# GLib drops its first table of quarks when that is full. The stack is too short to suppress it by.
QUARK_TABLE = " 16384 byte(s) leaked in 1 allocation(s)"


def judge_case(line: str) -> str:
    if line.startswith("not ok"):
        return "skipped" if re.search(r"#\s*TODO", line, re.I) else "failed"
    return "skipped" if re.search(r"#\s*SKIP", line, re.I) else "passed"


def count_program(result: str, output: str) -> Counter[str]:
    verdict = VERDICTS.get(result, "failed")
    cases = re.findall(r"^(?:not )?ok\b.*", output, re.M)
    plan = re.search(r"^1\.\.(\d+)", output, re.M)
    if not cases and not plan:
        return Counter([verdict])

    counts = Counter(map(judge_case, cases))
    ran_to_its_end = plan and int(plan[1]) == len(cases)
    # A crash or a timeout leaves no "not ok" behind.
    if (verdict == "failed" or not ran_to_its_end) and not counts["failed"]:
        counts["failed"] = 1
    return counts


def list_reports(folder: Path) -> list[str]:
    """One of the sanitizers' reports for each finding, however many programs ran into it."""
    texts = (path.read_text(errors="replace") for path in folder.glob("sanitizer-report.*"))
    reports = {"".join(re.findall("^SUMMARY.*", text, re.M)): text for text in texts}
    return [text for summary, text in reports.items() if QUARK_TABLE not in summary]


def main(log: Path, status: int) -> int:
    total: Counter[str] = Counter()
    for line in log.read_text().splitlines() if log.exists() else []:
        program = json.loads(line)
        counts = count_program(program["result"], program["stdout"] or "")
        if counts["failed"]:
            print(f"{program['name']}: {counts['failed']} failed")
        total += counts
    for report in list_reports(log.parent.parent):
        print(report)
        total["failed"] += 1
    if (status or not total) and not total["failed"]:
        print("The tests did not all run.")
        total["failed"] = 1

    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2])))
