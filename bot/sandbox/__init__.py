"""A stand-in for Discord on loopback, for the demo and for testing real bot processes. Needs the `demo` extra."""

from bot.sandbox.faults import Fault
from bot.sandbox.messages import Control, File, Message, RefusedError
from bot.sandbox.people import Action, Channel, Server, UnansweredError, User
from bot.sandbox.record import Call
from bot.sandbox.server import Sandbox

__all__ = [
    "Action",
    "Call",
    "Channel",
    "Control",
    "Fault",
    "File",
    "Message",
    "RefusedError",
    "Sandbox",
    "Server",
    "UnansweredError",
    "User",
]
