cmake_minimum_required(VERSION 3.20)
project(platformer C)

find_package(graze REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(platformer platformer.c)
target_link_libraries(platformer PRIVATE graze::graze $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
