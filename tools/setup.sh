# shellcheck shell=bash
# Finds each tool, or installs it in a cache outside the checkout, and puts it on PATH.

cache="${MADANG_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/madang}"
wasm_target=wasm32-unknown-unknown
conda_rust=1.96.0
split_version=0.2.4
binaryen_version=121
esbuild_version=0.28.2

say() { printf '==> %s\n' "$*"; }
has() { command -v "$1" >/dev/null; }
fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# at_least WANTED COMMAND: whether the command is there, in that version or a later one.
at_least() {
    local found
    found=$("$2" --version 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | head -n 1) &&
        [[ $(printf '%s\n' "$1" "$found" | sort -V | head -n 1) == "$1" ]]
}

# from_conda FOLDER PACKAGE...
from_conda() {
    local prefix="$cache/$1"
    if [[ ! -e $prefix/installed ]]; then
        has micromamba || return 1
        say "Installing ${*:2} in $prefix"
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:2}" || return 1
        touch "$prefix/installed"
    fi
    PATH="$prefix/bin:$PATH"
}

# from_cargo CRATE VERSION PROGRAM [OPTION...]
from_cargo() {
    local root="$cache/$3-$2"
    if [[ ! -x $root/bin/$3 ]]; then
        say "Compiling $3 $2 in $root, once"
        CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off \
            cargo install --quiet "$1@$2" --bin "$3" --root "$root" --target-dir "$cache/build" "${@:4}"
    fi
    PATH="$root/bin:$PATH"
}

# from_npm PACKAGE VERSION
from_npm() {
    local prefix="$cache/npm-$1-$2"
    need_node
    if [[ ! -e $prefix/installed ]]; then
        say "Installing $1 $2 in $prefix"
        npm install --global --prefix "$prefix" --no-audit --no-fund --ignore-scripts "$1@$2" || return 1
        touch "$prefix/installed"
    fi
    PATH="$prefix/bin:$PATH"
}

from_apt() {
    has apt-get && [[ $(id -u) == 0 ]] || return 1
    say "Installing $*"
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$@" >/dev/null
}

has_wasm_std() { [[ -d $(rustc --print sysroot)/lib/rustlib/$wasm_target ]]; }

# The program has to match the library exactly.
bindgen_version() {
    sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock
}

has_rust() {
    at_least "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)" rustc &&
        has_wasm_std && cargo clippy --version &>/dev/null && cargo fmt --version &>/dev/null
}

has_wasm_clang() {
    has llvm-ar && clang --print-targets 2>/dev/null | grep wasm32 >/dev/null
}

rust_from_rustup() {
    has rustup || return 1
    say "Adding the WebAssembly target with rustup"
    rustup target add "$wasm_target" && rustup component add clippy rustfmt && has_rust && return
    rustup toolchain install stable --no-self-update --profile default --target "$wasm_target" &&
        export RUSTUP_TOOLCHAIN=stable && has_rust
}

need_rust() {
    has cc || from_apt build-essential || fail "a C compiler is needed, to link Rust programs"
    has_rust ||
        from_conda rust "rust=$conda_rust" "rust-std-$wasm_target=$conda_rust" trunk ||
        rust_from_rustup ||
        fail "Rust with its WebAssembly target is needed; install rustup or micromamba"
}

need_page_tools() {
    need_rust
    has_wasm_clang || from_apt clang llvm || from_conda clang clang llvm-tools ||
        fail "clang and llvm-ar are needed, to compile the games' sandbox for WebAssembly"
    at_least 0.21.14 trunk || from_conda page-tools trunk || from_cargo trunk 0.21.14 trunk --locked
    [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $(bindgen_version)" ]] ||
        from_cargo wasm-bindgen-cli "$(bindgen_version)" wasm-bindgen --no-default-features
    from_cargo wasm_split_cli_support "$split_version" wasm-split-cli --features build-binary
    rm -rf "$cache/build"
    (need_packages public/runtime) || say "Going on without the in-browser model runtime"
}

has_wasm_opt() { [[ $(wasm-opt --version 2>/dev/null) =~ version\ $binaryen_version($|\ ) ]]; }

# An optimised page is the same on every machine: one version of each tool, and nothing left out.
need_release_tools() {
    has_wasm_opt || from_conda "binaryen-$binaryen_version" "binaryen=$binaryen_version" ||
        from_npm binaryen "$binaryen_version.0.0" ||
        fail "wasm-opt from Binaryen $binaryen_version is needed, to optimise the page"
    from_npm esbuild "$esbuild_version" || fail "esbuild is needed, to minify the page"
    need_packages public/runtime || fail "the in-browser model runtime could not be installed"
}

trunk_with_tools() {
    [[ " $* " != *" --release "* ]] || need_release_tools
    # Trunk takes only true or false in NO_COLOR, which is commonly 1.
    NO_COLOR="$([[ -n ${NO_COLOR:-} ]] && echo true || echo false)" TRUNK_OFFLINE=true trunk "$@"
}

need_node() {
    at_least 20 node || from_conda node nodejs || fail "Node.js 20 or later is needed"
}

# need_packages FOLDER
need_packages() {
    need_node
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
    say "Installing the npm packages of $1/"
    npm --prefix "$1" ci --no-audit --no-fund --ignore-scripts
}

find_chromium() {
    type -P chromium chromium-browser google-chrome | head -n 1 | grep .
}

skips_browser() { [[ " ${MADANG_SKIP_BROWSERS:-} " == *" $1 "* ]]; }

lacks_browser() {
    fail "the tests need $2. To go without, add $1 to MADANG_SKIP_BROWSERS"
}

need_firefox() {
    has firefox || has firefox-esr || [[ -d /Applications/Firefox.app ]] || from_apt firefox-esr ||
        lacks_browser firefox Firefox
    has geckodriver || from_conda geckodriver geckodriver ||
        lacks_browser firefox "geckodriver (cargo install geckodriver)"
}

need_webkit() {
    if [[ $(uname) != Linux ]]; then
        say "Leaving out the WebKit tests: their driver runs only on Linux"
        export MADANG_SKIP_BROWSERS="${MADANG_SKIP_BROWSERS:-} webkit"
    elif ! has WebKitWebDriver || ! has xvfb-run || ! has xauth; then
        from_apt --no-install-recommends webkit2gtk-driver xvfb xauth ||
            lacks_browser webkit "WebKitWebDriver and xvfb-run (apt install webkit2gtk-driver xvfb)"
    fi
}

need_other_browsers() {
    skips_browser firefox || need_firefox
    skips_browser webkit || need_webkit
}

need_browser_tools() {
    need_packages tests
    if [[ -z ${MADANG_CHROMIUM:-} ]]; then
        [[ -n $(find_chromium) ]] || from_apt chromium fonts-noto-cjk fonts-noto-color-emoji ||
            npm --prefix tests exec playwright install chromium
        # Left empty, it means Playwright's own.
        MADANG_CHROMIUM=$(find_chromium) || true
        export MADANG_CHROMIUM
    fi
    if [[ -n ${MADANG_TEST_GGUF:-} ]] && ! has llama-server; then
        from_conda llama 'llama.cpp=*=cpu*' || fail "MADANG_TEST_GGUF needs llama-server on PATH"
    fi
}
