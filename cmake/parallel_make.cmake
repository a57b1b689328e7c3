# Makes `cmake --build` use every core with Make, as it does with Ninja. A -j of the user's comes
# later on the command line, and so wins; under another Make, that one's choice stands.
if(CMAKE_GENERATOR STREQUAL "Unix Makefiles")
  set(wrapper ${PROJECT_BINARY_DIR}/parallel-make)
  if(NOT CMAKE_MAKE_PROGRAM STREQUAL wrapper)
    set(TRICYCLE_MAKE ${CMAKE_MAKE_PROGRAM} CACHE INTERNAL "The Make that parallel-make runs")
  endif()
  include(ProcessorCount)
  ProcessorCount(cores)
  if(cores GREATER 1)
    file(WRITE ${wrapper} "#!/bin/sh\n"
      "[ -n \"$MAKEFLAGS\" ] || set -- -j${cores} \"$@\"\n"
      "exec '${TRICYCLE_MAKE}' \"$@\"\n")
    file(CHMOD ${wrapper} PERMISSIONS
      OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    set_property(CACHE CMAKE_MAKE_PROGRAM PROPERTY VALUE ${wrapper})
  endif()
endif()
