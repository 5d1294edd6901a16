# shellcheck shell=bash
# Python's programs have other names and places on Windows.

# Windows has a `python3` that only opens its store, so each name is tried by running it.
run_python() {
    local name
    for name in python3 python; do
        if "$name" -c "import venv" 2>/dev/null; then
            "$name" "$@"
            return
        fi
    done
    echo "This needs Python 3, as python3 or python." >&2
    return 1
}

venv_programs() {
    if [ -d "$1/Scripts" ]; then echo "$1/Scripts"; else echo "$1/bin"; fi
}
