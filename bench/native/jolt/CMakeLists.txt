# The benchmark's driver for native Jolt. Jolt's package supplies the definitions and instruction sets that it was built with.
cmake_minimum_required(VERSION 3.20)
project(jolt_driver CXX)

find_package(Threads REQUIRED)
find_package(Jolt REQUIRED)

add_executable(driver driver.cpp)
target_compile_features(driver PRIVATE cxx_std_17)
target_compile_options(driver PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-rtti>)
target_link_libraries(driver PRIVATE Jolt::Jolt Threads::Threads)
