"""What ties the apps into one site: settings, routes, processes, the command line and the pages."""
