# shellcheck shell=bash
# Shared by the steps in release/steps. They run in a stamped copy of the project, and leave their packages in $DIST.
source .ci/lib.sh

root=$PWD
# shellcheck disable=SC2034
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1 npm_config_audit=false npm_config_fund=false npm_config_loglevel=error

# Keeps this machine's folders out of the messages of panics.
hide_paths() {
  local path
  CARGO_BUILD_RUSTFLAGS=
  for path in "$root" "${CARGO_HOME:-$HOME/.cargo}" "$(rustc --print sysroot)"; do
    CARGO_BUILD_RUSTFLAGS+=" --remap-path-prefix=$path="
  done
  export CARGO_BUILD_RUSTFLAGS
}

link_for_any_linux() {
  export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=$root/release/zig-cc
}

# Fails if the program or library $1 needs a newer glibc than `release/zig-cc` promises.
expect_old_glibc() {
  [ "$(readelf --version-info "$1" | grep -o 'GLIBC_[0-9.]*' | cat - <(echo GLIBC_2.17) | sort -V | tail -1)" = GLIBC_2.17 ]
}

# Fails if a file in the folder $1 names the builder's folders.
expect_no_paths() {
  ! grep --recursive --files-with-matches --fixed-strings -e "$root" -e "$HOME/." "$1"
}

# Runs a command as on a machine that has no Rust.
without_rust() (
  local folder folders kept=
  IFS=: read -ra folders <<<"$PATH"
  for folder in "${folders[@]}"; do
    [ -e "$folder/cargo" ] || [ -e "$folder/rustc" ] || kept+=${kept:+:}$folder
  done
  PATH=$kept "$@"
)

# Packs the folder $1 into $DIST as an archive of the kind $2, with the page $3 as its README and with the licences. The
# other arguments tell `cargo tree` which crates are compiled into it. A fresh copy is unpacked into $scratch/unpacked.
pack() {
  local name=${1##*/}
  cp "$3" "$1/README.md"
  cp "$root"/{LICENSE-*,CHANGELOG.md} "$1"
  python3 "$root/release/notices.py" "${@:4}" >"$1/LICENSE-THIRD-PARTY"
  expect_no_paths "$1"
  mkdir -p "$scratch/unpacked"
  if [ "$2" = zip ]; then
    (cd "$1/.." && zip -qr9 "$DIST/$name.zip" "$name")
    unzip -q "$DIST/$name.zip" -d "$scratch/unpacked"
  else
    tar -C "$1/.." --owner=0 --group=0 -czf "$DIST/$name.tar.gz" "$name"
    tar -C "$scratch/unpacked" -xf "$DIST/$name.tar.gz"
  fi
  rm -r "$1"
}

# Runs the manual's first command with `graze` as the arguments give it, and compares what it prints.
try_the_command() (
  mkdir -p "$scratch/user/scenes"
  cp "$root/scenes/courtyard.json" "$scratch/user/scenes"
  cd "$scratch/user" || exit
  rm -f courtyard.svg
  without_rust "$@" check scenes/courtyard.json --svg courtyard.svg | tr -d '\r' |
    diff - <(code_block "$root/docs/command.md" console 1 | tail -n +2)
  [ -s courtyard.svg ]
)
