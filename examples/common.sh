# What each example's `run` script starts with. It builds pots and moves to target/examples.
# shellcheck shell=bash disable=SC2034 # The variables are for those scripts.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
examples=$root/examples
out=$root/target/examples
export CARGO_TARGET_DIR=$root/target
export PATH=$root/target/release:$root/.ci:$PATH
digest=$(sed -n 's/^all //p' "$root/data/digests.txt")
strict=(-Wall -Wextra -Wconversion -pedantic -Werror -I"$out")

same() { # WHAT FOUND EXPECTED
  [ "$2" = "$3" ] || { echo "FAILED $1: found '$2', expected '$3'" >&2; exit 1; }
  echo "ok $1"
}

at_most() { # WHAT BYTES LIMIT
  [ "$2" -le "$3" ] || { echo "FAILED $1: $2 bytes, over $3" >&2; exit 1; }
  echo "ok $1: $2 bytes"
}

flash() { size "$1" | awk 'NR == 2 { print $1 + $2 }'; }
static_ram() { size "$1" | awk 'NR == 2 { print $2 + $3 }'; }

rust_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1" 2>/dev/null ||
    RUSTFLAGS="--sysroot $(sysroot "$1")"
  export RUSTFLAGS
}

host_checksum() { # answers|plans
  cargo run -q --locked --manifest-path "$root/Cargo.toml" --profile test --example checksum | grep "$1"
}

cargo build -q --release --locked --manifest-path "$root/Cargo.toml"
mkdir -p "$out"
cd "$out"
