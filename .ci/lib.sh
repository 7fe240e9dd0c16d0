# shellcheck shell=bash
# Shared by the steps in .ci/steps and release/steps, which run from the project's root.
set -euo pipefail

# Each build is used once, so it needs neither of these.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
# Both cores are busy anyway, and a crate that is optimised in one piece costs a quarter less.
export CARGO_PROFILE_DEV_CODEGEN_UNITS=1 CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1

# Says that a check did not run, and why.
skip() {
  echo "SKIPPED: $*"
}

# Lets the workspaces beside the main one share the dependencies that they have in common.
share_side_builds() {
  export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/side
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=() sudo=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  # Several steps may be running, so they take turns.
  (
    flock 9
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  ) 9<.ci/lib.sh
}

# Puts the oldest Rust that the project supports first on the path, with its source and two more targets. It comes from
# conda-forge, so this fails without micromamba.
use_oldest_rust() {
  command -v micromamba >/dev/null || return 1
  local oldest toolchain
  oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
  toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/graze2d/rust-$oldest
  (
    flock 9
    [ -d "$toolchain/lib/rustlib/src" ] || micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge \
      {rust,rust-src,rust-std-wasm32-unknown-unknown,rust-std-aarch64-unknown-linux-gnu}="$oldest"
  ) 9<Cargo.toml || exit
  PATH=$toolchain/bin:$PATH
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    printf '%s\nfailed: %s\n' "$output" "$*" >&2
    return 1
  }
}

# Prints the code block number $3 in the language $2 of the page $1.
code_block() {
  awk -v fence='```'"$2" -v wanted="$3" '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' "$1"
}

# Prints the size of the file $2 when gzipped, and fails if that is over the budget of $1 in .ci/budgets.
weigh() {
  local size budget
  size=$((($(gzip -9 <"$2" | wc -c) + 999) / 1000))
  budget=$(awk -v name="$1" '$1 == name { print $2 }' "$budgets")
  echo "SIZE: $1 is $size kB gzipped, of a budget of $budget"
  ((size <= budget))
}
budgets=$PWD/.ci/budgets

# Copies the working tree, without what git ignores, to the new folder $1.
copy_working_tree() {
  mkdir "$1"
  git ls-files -z --cached --others --exclude-standard | tar --null --files-from - --ignore-failed-read -c | tar -C "$1" -x
}

# Makes a git repository in $1 that holds the working tree on the branch main, for builds that fetch the project.
commit_working_tree() {
  copy_working_tree "$1"
  git -C "$1" init -q -b main
  git -C "$1" add .
  git -C "$1" -c user.name=ci -c user.email= -c commit.gpgsign=false commit -q -m "The working tree"
}

# Puts the last release's README and docs in the folder $1, after the upgrade script of the changelog's first section. It fails
# in a checkout that lacks that commit.
take_released_manual() {
  local commit
  commit=$(cat .ci/last-release)
  git cat-file -e "$commit^{commit}" 2>/dev/null || {
    skip "the last release's manual: the commit $commit is not here"
    return 1
  }
  mkdir -p "$1"
  awk '/^## / && ++sections == 2 { exit } /^```/ { inside = $0 == "```sed"; next } inside' CHANGELOG.md >"$1/upgrade.sed"
  git archive "$commit" README.md docs | tar -C "$1" -x && sed -E -i -f "$1/upgrade.sed" "$1"/README.md "$1"/docs/*.md || exit
}
