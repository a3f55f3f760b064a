"""Keeps the catalogues in step with the source, without gettext or a site: see docs/languages.md."""
