cmake_minimum_required(VERSION 3.20)
project(player_and_icon CXX)

find_package(graze REQUIRED)

add_executable(player_and_icon player_and_icon.cpp)
target_compile_features(player_and_icon PRIVATE cxx_std_11)
target_include_directories(player_and_icon PRIVATE stand-in)
target_link_libraries(player_and_icon PRIVATE graze::graze)
