"""The site: settings, URLs, the command line, the dashboard, the demo and the simulator."""
