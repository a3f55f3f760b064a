# Sourced with $root set. `prepare run|dev` finds Python 3.11 or later and readies .venv with it.
prepare() {
    for python in python3 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" "$root/bin/environment.py" "$1"
            return
        fi
    done
    echo "triapon: Python 3.11 or later is needed, and none is on PATH" >&2
    return 1
}
