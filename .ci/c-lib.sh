# shellcheck shell=bash
# Shared by the steps that build C and C++.

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    printf '%s\nfailed: %s\n' "$output" "$*" >&2
    return 1
  }
}

# Prints the code block number $2 in the language $1 of the manual's page on C.
sample() {
  awk -v fence='```'"$1" -v wanted="$2" '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' "$manual"
}
manual=$PWD/docs/c-and-cpp.md

# The major and minor version, which the name of the shared library carries.
# shellcheck disable=SC2034
interface=$(sed -n 's/^version = "\(.*\)\.[0-9]*"/\1/p' Cargo.toml)
