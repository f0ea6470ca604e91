"""The interface. The modules here are what any page may use: the URL, the session, widgets and components."""
