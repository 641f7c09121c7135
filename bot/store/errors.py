"""The ways in which the store fails. No error of Redis's own leaves this package."""


class StoreDown(Exception):
    """Redis did not answer. A write may or may not have been made."""


class Unreadable(Exception):
    """A record is corrupt or from a newer version. It is left as it is."""


class Unusable(Exception):
    """No connection could be made. The message is Redis's own, and may hold a password."""


class LoginRefused(Unusable):
    pass


class StillLoading(Unusable):
    pass
