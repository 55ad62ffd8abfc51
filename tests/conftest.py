"""Where the build requires every part, a test that lacks a tool or a module fails, and is not skipped."""

import os

import pytest


def refuse_skip(report):
    reason = report.longrepr[2] if report.skipped and isinstance(report.longrepr, tuple) else ""
    lacks = ("is not installed", "is missing", "could not import", "is not built", "this build has no")
    if os.environ.get("CHAOSCRYPT_REQUIRE_ALL") == "1" and any(words in reason for words in lacks):
        report.outcome, report.longrepr = "failed", reason


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    refuse_skip((yield).get_result())


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    refuse_skip((yield).get_result())
