"""A campaign's chat group: the QQ bot, its page, and the posts that any group is sent."""
