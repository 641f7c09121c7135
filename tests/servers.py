"""Real Redis servers on loopback, each in a folder of its own. All are context managers.

with RedisServer(tmp_path) as server:    # also RedisCluster(tmp_path) and TlsRedisServer(tmp_path)
    server.url
    server.kill()                        # kill -9
    server.start()                       # same port, same data
"""

import select
import shutil
import signal
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

PROGRAM = shutil.which("redis-server") or shutil.which("valkey-server")
SLOTS = 16_384


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    """Poll until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {seconds} s: {condition}")
        time.sleep(0.02)
    return result


class RedisServer:
    """Durable by default. Options are redis.conf's, with underscores: `maxmemory_policy="allkeys-lru"`."""

    def __init__(self, folder, **options):
        self.folder = Path(folder)
        self.port = free_port()
        self.options = {"appendonly": "yes", "appendfsync": "always", "save": "", **options}
        self.process = None

    @property
    def url(self):
        password = self.options.get("requirepass")
        return f"redis://{f':{quote(password, safe=str())}@' if password else ''}127.0.0.1:{self.port}"

    def client(self):
        """A synchronous client, for looking behind the bot's back."""
        return redis.Redis.from_url(self.url, retry=Retry(NoBackoff(), 0), socket_timeout=10, protocol=2)

    def start(self):
        if PROGRAM is None:
            raise RuntimeError("This test needs redis-server or valkey-server; scripts/test installs one.")
        self.folder.mkdir(parents=True, exist_ok=True)
        options = {"bind": "127.0.0.1", "port": self.port, "logfile": "redis.log", **self.options}
        flags = [part for name, value in options.items() for part in (f"--{name.replace('_', '-')}", str(value))]
        self.process = subprocess.Popen([PROGRAM, *flags], cwd=self.folder, stdin=subprocess.DEVNULL)
        try:
            wait_until(self._answers)
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def _answers(self):
        if self.process.poll() is not None:
            log = self.folder / "redis.log"
            raise RuntimeError(f"Redis did not start: {log.read_text() if log.exists() else self.options}")
        with suppress(redis.ConnectionError), self.client() as client:
            return client.ping()
        return False

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class TlsRedisServer(RedisServer):
    """Speaks only TLS, with a new self-signed certificate that `url` names as its authority."""

    def __init__(self, folder, **options):
        super().__init__(folder, **options)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.certificate = self.folder / "certificate.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out certificate.pem -subj /CN=localhost"
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(["openssl", *request.split(), *names], cwd=self.folder, check=True, capture_output=True)
        self.options |= {
            "port": 0,
            "tls_port": self.port,
            "tls_cert_file": "certificate.pem",
            "tls_key_file": "key.pem",
            "tls_auth_clients": "no",
        }

    @property
    def url(self):
        return f"{super().url.replace('redis://', 'rediss://')}?ssl_ca_certs={quote(str(self.certificate))}"


class RedisCluster:
    """Three primaries sharing the slots. `nodes` are `RedisServer`s, and `url` names only the first."""

    def __init__(self, folder, **options):
        self.nodes = [
            RedisServer(Path(folder) / f"node-{number}", cluster_enabled="yes", cluster_port=free_port(), **options)
            for number in range(3)
        ]
        self.url = self.nodes[0].url

    def start(self):
        with ExitStack() as on_failure:
            on_failure.callback(self.kill)
            for number, node in enumerate(self.nodes):
                with node.start().client() as client:
                    slots = range(SLOTS * number // 3, SLOTS * (number + 1) // 3)
                    client.execute_command("CLUSTER", "ADDSLOTSRANGE", slots[0], slots[-1])
                    client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
                    for other in self.nodes[:number]:
                        client.execute_command(
                            "CLUSTER", "MEET", "127.0.0.1", other.port, other.options["cluster_port"]
                        )
            wait_until(self.is_whole)
            on_failure.pop_all()
        return self

    def is_whole(self):
        for node in self.nodes:
            with node.client() as client:
                if b"cluster_state:ok" not in client.execute_command("CLUSTER", "INFO"):
                    return False
        return True

    def kill(self):
        for node in self.nodes:
            node.kill()

    def freeze(self):
        for node in self.nodes:
            node.freeze()

    def thaw(self):
        for node in self.nodes:
            node.thaw()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class MovingAddress:
    """A loopback address that follows the primary, as a hosted service's does. Open connections stay where they are."""

    def __init__(self, server):
        self.server = server
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._listener = socket.create_server(("127.0.0.1", self.port))

    def fail_over(self, successor):
        """The old primary becomes a replica, and keeps its clients."""
        demoted, self.server = self.server, successor
        with successor.client() as promoted, demoted.client() as client:
            promoted.replicaof("NO", "ONE")
            client.replicaof("127.0.0.1", successor.port)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=(near,), daemon=True).start()

    def _relay(self, near):
        with suppress(OSError), near, socket.create_connection(("127.0.0.1", self.server.port)) as far:
            while True:
                source = select.select([near, far], [], [])[0][0]
                if not (data := source.recv(65_536)):
                    return
                (far if source is near else near).sendall(data)

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
