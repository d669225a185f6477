"""The Discord bot: a host of the hub, which knows no rule and decides no secret."""
