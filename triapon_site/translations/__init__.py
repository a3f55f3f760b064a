"""Keeps the catalogues in step with the source. It needs neither gettext nor a site: see docs/languages.md."""
