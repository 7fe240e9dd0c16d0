# The C and C++ tests as a game would build them, on any system. `.ci/portable` and the release's step for Windows use this.
cmake_minimum_required(VERSION 3.20)
project(tests C CXX)

set(CMAKE_CXX_STANDARD 17)
add_subdirectory(../.. graze)

file(GLOB c_sources ../c/*.c)
add_executable(c_tests ${c_sources})
graze_link(c_tests)

file(GLOB cpp_sources ../cpp/*.cpp)
add_executable(cpp_tests ${cpp_sources} ../c/check.c)
find_package(Threads REQUIRED)
target_link_libraries(cpp_tests PRIVATE Threads::Threads)
graze_link(cpp_tests)

# The headers must live with the macros of windows.h.
if(MSVC)
  target_compile_options(cpp_tests PRIVATE /FIwindows.h)
elseif(MINGW)
  target_compile_options(cpp_tests PRIVATE -include windows.h)
  target_link_options(cpp_tests PRIVATE -static)
else()
  target_link_libraries(c_tests PRIVATE m)
endif()

enable_testing()
add_test(NAME c COMMAND c_tests)
add_test(NAME cpp COMMAND cpp_tests)
