# shellcheck shell=bash
# Shared by the steps that build C and C++.

# Prints the code block number $2 in the language $1 of the manual's page on C.
sample() {
  code_block "$manual" "$@"
}
manual=$PWD/docs/c-and-cpp.md

# The major and minor version, which the name of the shared library carries.
# shellcheck disable=SC2034
interface=$(sed -n 's/^version = "\(.*\)\.[0-9]*"/\1/p' Cargo.toml)
