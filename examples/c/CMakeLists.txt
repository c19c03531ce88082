cmake_minimum_required(VERSION 3.21)
project(dominoes C)

find_package(cairn 0.1 REQUIRED)

add_executable(dominoes dominoes.c)
target_link_libraries(dominoes PRIVATE cairn::cairn)
