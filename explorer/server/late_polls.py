"""A progress bar's poll can arrive after its visitor has moved to another page.

Streamlit would answer it for the old page, and the browser would then empty the new one. It has no hook for this, so
one private method is wrapped, which is a reason why its version is capped.
"""

from streamlit.runtime.scriptrunner import RerunData, ScriptRunner

_run_script = ScriptRunner._run_script


def ignore_late_polls() -> None:
    ScriptRunner._run_script = _run_unless_late  # type: ignore[assignment]


def _run_unless_late(runner: ScriptRunner, request: RerunData) -> None:
    is_a_poll = request.is_auto_rerun and bool(request.fragment_id_queue)
    current_page = runner._pages_manager.current_page_script_hash
    is_for_another_page = request.page_script_hash not in ("", current_page)
    if not (is_a_poll and is_for_another_page):
        _run_script(runner, request)
