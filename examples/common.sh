# What each example's `run` script starts with. It builds pots and moves to target/examples.
# shellcheck shell=bash disable=SC2034 # The variables are for those scripts.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
examples=$root/examples
out=$root/target/examples
manual=$root/docs/embedding.md
export CARGO_TARGET_DIR=$root/target
export PATH=$root/target/release:$out/bin:$PATH
digest=$(sed -n 's/^all //p' "$root/data/digests.txt")
strict=(-Wall -Wextra -Wconversion -pedantic -Werror -I"$out")

need() { "$root/.ci/need" "$@"; }

same() { # WHAT FOUND EXPECTED
  [ "$2" = "$3" ] || { echo "FAILED $1: found '$2', expected '$3'" >&2; exit 1; }
  echo "ok $1"
}

at_most() { # WHAT BYTES LIMIT
  [ "$2" -le "$3" ] || { echo "FAILED $1: $2 bytes, over $3" >&2; exit 1; }
  echo "ok $1: $2 bytes"
}

# The manual's figures are exact, so that they change only on purpose. Its commas are ignored.
in_manual() { # WHAT TEXT
  [[ $(tr -d , <"$manual") = *"$2"* ]] || { echo "FAILED $1: '$2' is not in $manual" >&2; exit 1; }
  echo "ok $1: $2"
}

# A row of the manual's table of costs, from each program's figures with spaces between.
row() { # SOURCE FIGURES_FOR_SOLVING FIGURES_FOR_HINTS
  local solving hinting column
  read -ra solving <<<"$2"
  read -ra hinting <<<"$3"
  printf '%s' "C \`$1\` |"
  for column in "${!solving[@]}"; do printf ' %s / %s |' "${solving[column]}" "${hinting[column]}"; done
}

flash() { size "$1" | awk 'NR == 2 { print $1 + $2 }'; }
static_ram() { size "$1" | awk 'NR == 2 { print $2 + $3 }'; }

rust_target() {
  "$root/.ci/target" "$1" 2>/dev/null && return
  local built
  built=$("$root/.ci/sysroot" "$1")
  # For this target alone, since the host's libraries are not there.
  export "CARGO_TARGET_$(tr a-z- A-Z_ <<<"$1")_RUSTFLAGS=--sysroot $built"
}

host_checksum() { # answers|positions
  cargo run -q --locked --manifest-path "$root/Cargo.toml" --profile test --example checksum | grep "$1"
}

# Builds a program on simavr's library, and puts it on the PATH.
with_simavr() { # SOURCE NAME
  need /usr/include/simavr/sim_avr.h libsimavr-dev
  cc -O2 "${strict[@]}" -isystem /usr/include/simavr "$1" -lsimavr -o "$out/bin/$2"
}

# Runs one module of tests/header, with the tests that plain `cargo test` ignores for want of tools.
header_tests() { # MODULE
  cargo test -q --locked --manifest-path "$root/Cargo.toml" --test header -- --include-ignored "$1::" >tests.log ||
    { cat tests.log; exit 1; }
  grep -q 'result: ok\. [1-9]' tests.log || { echo "FAILED $1: no test ran" >&2; exit 1; }
  echo "ok $1: $(grep -o '[0-9]* passed' tests.log) in tests/header"
}

cargo build -q --release --locked --manifest-path "$root/Cargo.toml"
mkdir -p "$out/bin"
cd "$out"
