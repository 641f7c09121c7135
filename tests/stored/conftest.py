from tests.bot.conftest import fake_redis, no_logged_errors, room

__all__ = ["fake_redis", "no_logged_errors", "room"]
