cmake_minimum_required(VERSION 3.20)
project(walls C)

find_package(graze REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(walls walls.c)
target_link_libraries(walls PRIVATE graze::graze $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
