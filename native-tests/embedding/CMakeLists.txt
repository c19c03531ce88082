# A game's own project, which takes Cairn in as docs/c.md describes. check.sh builds it.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

add_subdirectory(../.. cairn)
add_executable(game ../../engine/examples/hello.c)
target_link_libraries(game PRIVATE cairn::cairn)
