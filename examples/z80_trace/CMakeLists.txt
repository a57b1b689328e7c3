cmake_minimum_required(VERSION 3.25)
project(Z80Trace LANGUAGES CXX)

# An installed Tricycle if there is one, and otherwise its source. In a project of your own, give
# GIT_REPOSITORY and GIT_TAG in place of SOURCE_DIR.
include(FetchContent)
FetchContent_Declare(Tricycle SOURCE_DIR ${PROJECT_SOURCE_DIR}/../.. FIND_PACKAGE_ARGS 0.1)
FetchContent_MakeAvailable(Tricycle)

add_executable(z80-trace main.cpp)
target_link_libraries(z80-trace PRIVATE Tricycle::cores)
