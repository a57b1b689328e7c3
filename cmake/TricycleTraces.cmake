# tricycle_add_traces(FOLDER [PREFIX TEXT] [OPTIONS OPTION...])
#
# Adds a CTest test, labelled "trace", for each .trace file under FOLDER. It is named PREFIX
# ("trace." unless given) and the trace's path. OPTIONS go to `tricycle verify`. A failure leaves
# its pictures and its state under trace-artifacts in the current build folder.
#
# The program is the target Tricycle::tricycle if there is one, and otherwise is found on PATH.
function(tricycle_add_traces folder)
  cmake_parse_arguments(PARSE_ARGV 1 given "" PREFIX OPTIONS)
  if(NOT DEFINED given_PREFIX)
    set(given_PREFIX trace.)
  endif()
  if(TARGET Tricycle::tricycle)
    set(program $<TARGET_FILE:Tricycle::tricycle>)
  else()
    find_program(TRICYCLE_EXECUTABLE tricycle REQUIRED)
    set(program ${TRICYCLE_EXECUTABLE})
  endif()

  get_filename_component(folder "${folder}" ABSOLUTE)
  file(GLOB_RECURSE traces CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.trace")
  if(NOT traces)
    message(FATAL_ERROR "tricycle_add_traces: there is no .trace file in ${folder}")
  endif()
  foreach(trace IN LISTS traces)
    string(REGEX REPLACE "\\.trace$" "" name "${given_PREFIX}${trace}")
    add_test(NAME "${name}"
      COMMAND "${program}" verify "${folder}/${trace}"
              --artifacts "${CMAKE_CURRENT_BINARY_DIR}/trace-artifacts/${name}" ${given_OPTIONS})
    set_tests_properties("${name}" PROPERTIES LABELS trace)
  endforeach()
endfunction()
