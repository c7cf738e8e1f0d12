# shellcheck shell=bash

# need PROGRAM PACKAGE...: installs Debian packages unless the program is there already.
need() {
    command -v "$1" > /dev/null && return
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends "${@:2}"
}
