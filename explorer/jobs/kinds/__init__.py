"""Every kind of job. A module here is found by itself; see `explorer.jobs.task`."""
