"""The teacher's page: joining, publishing, the students and their reports, and the queue."""

from explorer.server.launch import LAUNCH
from explorer.ui import controls, session, widgets
from explorer.ui.views import classroom as views

VIEWS = {"Join": views.join, "Publish": views.publish, "Students": views.students, "Queue": views.queue}

if LAUNCH.classroom and session.is_teacher():
    widgets.heading("Class", "Only you can see this page.")
    VIEWS[controls.tabs("view", list(VIEWS))](LAUNCH.classroom)
