"""For whoever runs the site: what is going on, reports, and a notice for every page."""
