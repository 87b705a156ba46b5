#!/bin/sh
# Gradescope runs this once, as it builds the autograder. A mistake shows up here, before any student meets it.
set -eu

cd "$(dirname "$0")"
if [ -f paintscript ]; then
    chmod +x paintscript
fi
PATH="$PWD:$PATH"

if ! paintscript --version; then
    echo "Put a paintscript binary that runs on this Linux beside setup.sh, and upload the zip again." >&2
    exit 1
fi

# Grading the starter files stops with a message if the assignment or its solution is broken.
paintscript grade assignment assignment/main.py --single
