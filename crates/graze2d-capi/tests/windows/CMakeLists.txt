# The C and C++ tests as a game would build them. .ci/steps/31-windows cross-builds this, and runs it under Wine.
cmake_minimum_required(VERSION 3.20)
project(tests C CXX)

set(CMAKE_CXX_STANDARD 17)
add_subdirectory(../.. graze)

file(GLOB c_sources ../c/*.c)
add_executable(c_tests ${c_sources})
graze_link(c_tests)

file(GLOB cpp_sources ../cpp/*.cpp)
add_executable(cpp_tests ${cpp_sources} ../c/check.c)
target_compile_options(cpp_tests PRIVATE -include windows.h)
target_link_options(cpp_tests PRIVATE -static)
graze_link(cpp_tests)
