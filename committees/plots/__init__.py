"""Pictures of committees. Each function draws on a matplotlib `ax`."""
