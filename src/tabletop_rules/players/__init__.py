"""The pure-Python bots. Users import them from `tabletop_rules.bots`."""
