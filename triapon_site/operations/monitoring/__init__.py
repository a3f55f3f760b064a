"""Whether the site is well: checks, alerts, probes and metrics."""
