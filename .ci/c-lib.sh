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

# Makes the folder $1 a CMake project of the manual's sample of C, which gets graze by the CMake sample number $2.
write_c_game() {
  mkdir -p "$1"
  sample c 2 >"$1/game.c"
  printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(game C)' 'add_executable(game game.c)' \
    "$(sample cmake "$2")" >"$1/CMakeLists.txt"
}

# Checks that the command in the other arguments prints the manual's output number $1.
# Some versions of SDL put a label before each line that is logged, and Windows ends lines its own way.
expect_output() {
  "${@:2}" 2>&1 | sed 's/^INFO: //; s/\r$//' | diff - <(sample text "$1")
}
