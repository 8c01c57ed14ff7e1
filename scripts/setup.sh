#!/bin/sh
# Make sure that a thing the Makefile needs is there: sh scripts/setup.sh venv|swipl|test-tools
# Run from the top of the checkout. Whatever is installed is announced first.
set -u

say() { printf '%s\n' "$@" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

apt_install() {
    has apt-get || return 1
    if [ "$(id -u)" = 0 ]; then sudo=; elif has sudo; then sudo=sudo; else return 1; fi
    say "Installing with: ${sudo:+sudo }apt-get install $*"
    # Where sudo refuses, do not ask for the password twice more.
    $sudo true || return 1
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

find_python() {
    for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    say "Denota needs Python 3.11 or later. Install it, or name it: make PYTHON=/path/to/python"
    return 1
}

venv() {
    .venv/bin/python -m pip --version >/dev/null 2>&1 && return
    find_python || return 1
    # Debian packs the venv module apart from Python.
    if ! "$python" -c 'import ensurepip' 2>/dev/null && ! apt_install python3-venv; then
        say "This Python cannot make environments. Ask for Debian's python3-venv package," \
            "or name another Python: make PYTHON=/path/to/python"
        return 1
    fi
    say "Making a Python environment in .venv"
    "$python" -m venv .venv
}

has_swipl() {
    hash -r
    (unset SWI_HOME_DIR && swipl --version 2>/dev/null) | grep -Eq 'version (9|[1-9][0-9])\.'
}

brew_swipl() {
    has brew && say "Installing with: brew install swi-prolog" && brew install swi-prolog
}

conda_swipl() {
    # Once set up in a shell, these are functions there, and only the variables reach us.
    for conda in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
        has "$conda" || continue
        say "Installing conda-forge's SWI-Prolog into .swipl with $conda"
        "$conda" create -y -q -p "$PWD/.swipl" --override-channels -c conda-forge swi-prolog &&
            link_local_swipl && return
    done
    return 1
}

link_local_swipl() {
    [ -x .swipl/bin/swipl ] && ln -sf ../../.swipl/bin/swipl .venv/bin/swipl
}

swi_prolog() {
    has_swipl || { link_local_swipl && has_swipl; } && return
    say "SWI-Prolog 9 or later is missing."
    for install in "apt_install swi-prolog-nox" brew_swipl conda_swipl; do
        $install && has_swipl && return
    done
    say "It could not be installed from here. Do one of these, then run make again:" \
        "  Debian, Ubuntu   have an administrator run: apt-get install swi-prolog-nox" \
        "  without root     install micromamba or conda, which make will then use" \
        "  other systems    see https://www.swi-prolog.org/Download.html"
    return 1
}

has_chromium() { has chromium || has chromium-browser || has google-chrome; }

# The tests that need one of these skip without it, so a failure here stops nothing.
test_tools() {
    set --
    # Ubuntu's browsers are snaps, which Playwright cannot drive.
    if grep -qs '^ID=debian' /etc/os-release; then
        has_chromium || set -- "$@" chromium
        has firefox-esr || set -- "$@" firefox-esr
    fi
    has npm || set -- "$@" npm
    kpsewhich tikz-qtree.sty booktabs.sty >/dev/null 2>&1 ||
        set -- "$@" texlive-latex-base texlive-latex-recommended texlive-pictures
    [ $# = 0 ] || apt_install "$@" || say "Some tests will skip, for want of: $*"
    hash -r
    has_chromium && return
    say "Making sure of Playwright's Chromium, for the workbench's tests"
    .venv/bin/playwright install chromium || say "No Chromium: the workbench's browser tests will skip."
}

PATH="$PWD/.venv/bin:$PATH"
case "${1:-}" in
    venv) venv ;;
    swipl) swi_prolog ;;
    test-tools) test_tools ;;
    *) say "usage: sh scripts/setup.sh venv|swipl|test-tools" && exit 2 ;;
esac
