"""The Train page's view data, for the modules in `web/pages/train/`."""
