# shellcheck shell=bash

# need PROGRAM PACKAGE...: installs Debian packages unless the program is there already.
need() {
    command -v "$1" > /dev/null && return
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    # Jobs that run side by side take turns, since apt would refuse the second. It has a session of
    # its own, so that stopping a job never leaves a package half installed.
    local apt=(flock .ci/needs.sh "${as_root[@]}" setsid --wait apt-get -qq -o APT::Install-Recommends=false)
    "${apt[@]}" install "${@:2}" 2> /dev/null && return
    "${apt[@]}" update
    "${apt[@]}" install "${@:2}"
}

need_rust_source() {
    local prefix rustlib
    rustlib=$(rustc --print sysroot)/lib/rustlib
    if [[ -d $rustlib/src ]]; then
        return
    elif command -v micromamba > /dev/null; then
        prefix=$(mktemp -d)
        micromamba create --yes --no-deps --always-copy --channel conda-forge \
            --prefix "$prefix/env" "rust-src=$(rustc --version | cut -d ' ' -f 2)" >&2
        cp -R "$prefix/env/lib/rustlib/src" "$rustlib/"
        rm -r "$prefix"
    else
        rustup component add rust-src
    fi
}

# cargo_for TARGET COMMAND ARGUMENT...: with the standard library from source, if the target has none.
cargo_for() {
    if [[ -d $(rustc --print sysroot)/lib/rustlib/$1 ]]; then
        cargo "$2" --locked --target "$1" "${@:3}"
    else
        cargo_from_source "$1" "$2" -Zbuild-std "${@:3}"
    fi
}

cargo_from_source() {
    (flock 9 && need_rust_source) 9< .ci/run
    RUSTC_BOOTSTRAP=1 cargo "$2" --locked --target "$1" "${@:3}"
}

# cargo_for_web COMMAND ARGUMENT...: the library as WebAssembly. Its standard library is always from
# source, since the ready-made one has reference types, which Debian's Binaryen gets wrong.
cargo_for_web() {
    local features=+simd128,+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext
    local flags="'-Ctarget-cpu=mvp', '-Ctarget-feature=$features', '-Clink-arg=-zstack-size=4194304'"
    # Binaryen needs the names of the functions, and drops them itself.
    CARGO_PROFILE_RELEASE_STRIP=debuginfo \
        cargo_from_source wasm32-unknown-unknown "$1" -Zbuild-std=std,panic_abort --release --lib \
        --no-default-features --features web --config "target.wasm32-unknown-unknown.rustflags=[$flags]" "${@:2}"
}
