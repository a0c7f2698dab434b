# Sourced by the other scripts, which set $root. `setup EXTRAS` makes .venv ready.

venv=$root/.venv

name_if_new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null && echo "$1"
}

find_python() (
    { name_if_new_enough "${PYTHON:-python3}" || name_if_new_enough python; } && exit
    IFS=:
    for folder in $PATH; do
        for candidate in "$folder"/python3.[0-9][0-9]; do
            name_if_new_enough "$candidate" && exit
        done
    done
    echo "yahtz needs Python 3.10 or later, and none was found." >&2
    exit 1
)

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
