"""View data for the Compare page, whose browser code is in `web/pages/compare/`."""
