# What find_package(Tricycle) reads. It gives the library Tricycle::cores and the program
# Tricycle::tricycle.
include(${CMAKE_CURRENT_LIST_DIR}/TricycleTargets.cmake)
