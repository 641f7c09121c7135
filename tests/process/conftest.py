from tests.ops.conftest import bare_host, dead_port, redis_server, sandbox

__all__ = ["bare_host", "dead_port", "redis_server", "sandbox"]
