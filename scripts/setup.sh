# shellcheck shell=sh
# What scripts/run and scripts/test share. They set $root to the checkout, then source this file.

venv="${root:?}/.venv"

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

fail() {
    say "$*"
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif have sudo; then
        say "Running: sudo $*"
        sudo "$@"
    else
        say "This needs root, and there is no sudo: $*"
        return 1
    fi
}

# Installs the first of the named packages that the system has.
install_any() {
    if have apt-get; then
        as_root apt-get update -qq >&2 || true
    fi
    for package in "$@"; do
        say "Installing $package from the system's packages..."
        install_package "$package" >&2 && return 0
    done
    return 1
}

install_package() {
    if have apt-get; then
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1" >/dev/null
    elif have dnf; then
        as_root dnf install -y -q "$1"
    elif have pacman; then
        as_root pacman -S --needed --noconfirm "$1"
    elif have zypper; then
        as_root zypper --non-interactive install "$1"
    elif have apk; then
        as_root apk add "$1"
    elif have brew; then
        brew install "$1"
    else
        say "Found none of apt-get, dnf, pacman, zypper, apk and brew. On macOS, get Homebrew from https://brew.sh."
        return 1
    fi
}

# Prefers a version for which every locked package has a wheel, since a newer one needs a C compiler.
find_python() {
    for limit in "(3, 15)" "(4,)"; do
        for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
            if "$name" -c "import sys; sys.exit(not (3, 11) <= sys.version_info < $limit)" >/dev/null 2>&1; then
                echo "$name"
                return
            fi
        done
    done
    return 1
}

make_venv() {
    python=$(find_python) || fail "Midnight Parlour needs Python 3.11 or later, and none is on PATH."
    # Debian and Ubuntu ship Python without the part that puts pip in a virtual environment.
    if ! "$python" -c 'import ensurepip' 2>/dev/null; then
        package=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
        install_any "$package" || fail "Install the $package package, then run this again."
    fi
    say "Making a virtual environment in .venv..."
    "$python" -m venv --clear "$venv"
}

# Installs the checkout and the named locks from requirements/ into .venv, unless they are there already.
ensure_python_packages() {
    # A virtual environment stops working when it is moved, or when its Python is removed. -P needs 3.11.
    made_in=$(cat "$venv/made-in" 2>/dev/null || printf '%s' "$root")
    if [ "$made_in" != "$root" ] || ! "$venv/bin/python" -Pc '' 2>/dev/null; then
        make_venv
    fi
    [ -f "$venv/made-in" ] || printf '%s' "$root" >"$venv/made-in"
    for lock in "$@"; do
        install_once "requirements/$lock.txt" --require-hashes --requirement "requirements/$lock.txt"
    done
    install_once pyproject.toml --editable .
}

# Runs `pip install` with the other arguments, if the file named first has changed since it last did.
install_once() {
    stamp="$venv/installed-$(basename "$1")"
    if ! cmp -s "$root/$1" "$stamp"; then
        say "Installing from $1..."
        file=$1
        shift
        "$venv/bin/python" -c 'import pip' 2>/dev/null || "$venv/bin/python" -m ensurepip >/dev/null
        (cd "$root" && "$venv/bin/python" -m pip install -q --disable-pip-version-check --no-compile --no-deps "$@" >&2) ||
            fail "Could not install from $file. Mend what pip reports above, then run this again."
        cp "$root/$file" "$stamp"
    fi
}

have_redis() { have redis-server || have valkey-server; }

ensure_redis() {
    if have_redis; then
        return
    elif have apt-get; then
        set -- redis-server valkey-server
    else
        set -- redis valkey
    fi
    install_any "$@" || fail "Could not install Redis. Install redis-server or valkey-server, then run this again."
}

ensure_chromium() {
    if have chromium || have chromium-browser || have google-chrome; then
        return
    fi
    # Ubuntu's package is only a pointer to a snap, and macOS has none: there, Playwright fetches its own.
    if [ "$(uname)" = Linux ] && ! grep -qsi ubuntu /etc/os-release && install_any chromium; then
        return
    fi
    "$venv/bin/python" -m playwright install --with-deps chromium || fail "Install Chromium, then run this again."
}
