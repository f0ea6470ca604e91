"""A class: workspaces, publishing, quotas and handing in."""
