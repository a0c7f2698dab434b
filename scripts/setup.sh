# Sourced by the other scripts, which set $root. `setup EXTRAS` makes .venv ready.

venv=$root/.venv

find_python() {
    for candidate in "${PYTHON:-python3}" python python3.14 python3.13 python3.12 python3.11 python3.10; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "yahtz needs Python 3.10 or later, and none was found." >&2
    return 1
}

setup() {
    stamp=$venv/ready-${1:-play}
    wanted="$root $(cksum < "$root/pyproject.toml")"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    python=$(find_python)
    echo "Setting up in .venv, once..." >&2
    if [ ! -x "$venv/bin/python" ]; then
        rm -f "$venv"/bin/python* "$venv"/ready-*
        # Debian splits ensurepip off from Python. The system's pip can fill a bare venv.
        "$python" -m venv "$venv" >/dev/null 2>&1 || "$python" -m venv --without-pip "$venv"
    fi
    target=$root${1:+[$1]}
    if "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        set -- "$venv/bin/python" -m pip
    elif "$python" -m pip --version >/dev/null 2>&1; then
        set -- "$python" -m pip --python "$venv/bin/python"
    else
        rm -f "$venv"/bin/python*
        echo "This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv" >&2
        return 1
    fi
    # Standard input may hold a game, and standard output is the game's too.
    "$@" install --quiet --disable-pip-version-check --editable "$target" </dev/null >&2
    echo "$wanted" > "$stamp"
}
