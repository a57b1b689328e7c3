# What find_package(Tricycle) reads. It gives the library Tricycle::cores, the program
# Tricycle::tricycle, and the function tricycle_add_traces.
include(${CMAKE_CURRENT_LIST_DIR}/TricycleTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TricycleTraces.cmake)
