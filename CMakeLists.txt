cmake_minimum_required(VERSION 3.25)
project(Tricycle VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "cycle-exact emulator of the ZX Spectrum, MC-10 and Amiga 500")

option(TRICYCLE_PROGRAM "Build the emulator, and not only Tricycle::cores" ${PROJECT_IS_TOP_LEVEL})
option(TRICYCLE_GUI "Build the window, which needs SDL2 and Dear ImGui" ON)
find_file(TRICYCLE_LIBRETRO_HEADER libretro-common/libretro.h)
include(CMakeDependentOption)
cmake_dependent_option(TRICYCLE_LIBRETRO "Build the libretro core" ${PROJECT_IS_TOP_LEVEL}
  TRICYCLE_LIBRETRO_HEADER OFF)
option(TRICYCLE_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(TRICYCLE_TESTS "Build the tests and the benchmark" OFF)
option(TRICYCLE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  # Most of a compiler's time goes on library headers, so it reads them once for each layer.
  option(CMAKE_UNITY_BUILD "Compile each layer as one file: quick to build, slow to edit" ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  include(cmake/parallel_make.cmake)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # false alarms inside std::string: GCC bug 105329
  endif()
else()
  add_compile_options(-w)  # The other project's warnings, which may be errors, are for its own code.
endif()

include(cmake/layers.cmake)
include(cmake/public_cores.cmake)
include(cmake/TricycleTraces.cmake)
if(NOT TRICYCLE_PROGRAM)
  return()
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # so that Make compiles layers side by side
if(TRICYCLE_LIBRETRO)
  # The program and the core share their objects. Hidden, those are called and inlined as before.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endif()
if(TRICYCLE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # These take most of GCC's time, and ASan finds much of what they would. The fuzzer has them all.
    add_compile_options(-fno-sanitize=alignment,nonnull-attribute,null,object-size,pointer-overflow,vptr
      -fno-sanitize-address-use-after-scope)
  endif()
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(EMSCRIPTEN)
  include(cmake/wasm/libraries.cmake)
else()
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(PNG REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(Threads REQUIRED)
  find_package(utf8cpp REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
  pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf)
  pkg_check_modules(dw REQUIRED IMPORTED_TARGET libdw)
  pkg_check_modules(lhasa REQUIRED IMPORTED_TARGET liblhasa)
  pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
  pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
endif()
if(TRICYCLE_GUI)
  pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)
  pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
  pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  pkg_check_modules(simpleini REQUIRED IMPORTED_TARGET simpleini)
endif()

include(cmake/amiga_firmware.cmake)
include(cmake/amstrad.cmake)
include(cmake/aros.cmake)
include(cmake/guest_programs.cmake)

# The layers, from the bottom up. Each can include only what it names here, and what those do.
tricycle_layer(cores)
tricycle_layer(src/base PUBLIC tricycle_cores fmt::fmt PRIVATE PNG::PNG utf8::cpp ZLIB::ZLIB)
tricycle_layer(src/media PUBLIC tricycle_base PRIVATE PkgConfig::elf PkgConfig::xxhash)
tricycle_layer(src/machine PUBLIC tricycle_media)
tricycle_layer(src/families PUBLIC tricycle_machine)
tricycle_layer(src/engine
  PUBLIC tricycle_families PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash)
tricycle_layer(src/debug PUBLIC tricycle_engine PRIVATE nlohmann_json::nlohmann_json PkgConfig::dw PkgConfig::elf)
tricycle_layer(src/script PUBLIC tricycle_debug)
# Only those from here on may call the operating system.
tricycle_layer(src/host
  PUBLIC tricycle_script
  PRIVATE PkgConfig::archive PkgConfig::lhasa PkgConfig::sndfile PkgConfig::xxhash)
tricycle_layer(src/trace PUBLIC tricycle_host PRIVATE pugixml::pugixml Threads::Threads)
tricycle_layer(src/frontends/cli
  PUBLIC tricycle_trace PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Outside WebAssembly nothing links it, and it is here for the linter.
tricycle_layer(src/frontends/web PUBLIC tricycle_host PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(tricycle_web PROPERTIES EXCLUDE_FROM_ALL ON)
target_compile_definitions(tricycle_web PRIVATE TRICYCLE_VERSION="${PROJECT_VERSION}")
tricycle_layer(tools/vectors PUBLIC tricycle_host PRIVATE nlohmann_json::nlohmann_json)

include(CheckLibraryExists)
if(NOT EMSCRIPTEN)
  check_library_exists(xxhash XXH3_64bits_dispatch "${xxhash_LIBDIR}" has_xxhash_dispatch)
endif()
if(has_xxhash_dispatch AND EXISTS ${xxhash_INCLUDEDIR}/xxh_x86dispatch.h)
  set_source_files_properties(src/engine/state/hashes.cpp PROPERTIES COMPILE_DEFINITIONS TRICYCLE_XXHASH_DISPATCH)
endif()

# At -O1, GCC raises false alarms about std::optional: its bug 80635.
set(no_false_alarms $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
tricycle_compile_apart(tricycle_debug /symbols/formats/)
tricycle_compile_apart(tricycle_families /formats/ /amiga/)
set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/tricycle_families.dir/Unity/unity_0_cxx.cxx
  PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O1;${no_false_alarms}>")
# These take the longest to compile.
file(GLOB run_loops src/families/*/hardware/run.cpp src/families/amiga/hardware/run_68020.cpp)
list(FILTER run_loops EXCLUDE REGEX "/amiga/hardware/run.cpp$")
# A load of two guest registers at once would stall, if one of them had just been stored.
set(no_merging "$<$<CXX_COMPILER_ID:GNU>:--param=store-merging-max-size=1;-fno-tree-vectorize>")
set_source_files_properties(${run_loops} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O2>;${no_merging};$<$<BOOL:${TRICYCLE_SANITIZE}>:-Og>")

tricycle_spectrum_tape(src/families/spectrum/demo.asm demo_tape)
tricycle_embed(tricycle_families ${demo_tape} demo_tape.inc)
tricycle_spectrum_rom(roms/spectrum/rom0.asm spectrum_rom0)
tricycle_embed(tricycle_families ${spectrum_rom0} spectrum_rom0.inc)
tricycle_mc10_rom(roms/mc10/basic.asm mc10_basic)
tricycle_embed(tricycle_families ${mc10_basic} mc10_basic.inc)
tricycle_zx81_rom(roms/zx81 zx81_basic)
tricycle_embed(tricycle_families ${zx81_basic} zx81_basic.inc)
tricycle_amiga_support_rom(amiga_support)
tricycle_embed(tricycle_families ${amiga_support} amiga_support.inc)
# So that a change to that ROM compiles nothing else.
set_source_files_properties(src/families/amiga/support_rom.cpp src/families/amiga/formats/boot_code.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
tricycle_embed_amiga_boot_code(tricycle_families)
target_compile_definitions(tricycle_cli PRIVATE TRICYCLE_VERSION="${PROJECT_VERSION}")

add_executable(tricycle src/frontends/cli/main.cpp)
add_executable(Tricycle::tricycle ALIAS tricycle)
target_link_libraries(tricycle PRIVATE tricycle_cli)
target_compile_definitions(tricycle PRIVATE TRICYCLE_GUI=$<BOOL:${TRICYCLE_GUI}>)
if(TRICYCLE_GUI)
  tricycle_layer(src/frontends/sdl
    PUBLIC tricycle_host
    PRIVATE PkgConfig::epoxy PkgConfig::imgui PkgConfig::sdl PkgConfig::simpleini Threads::Threads)
  tricycle_compile_apart(tricycle_sdl "/debugger/[a-f][a-z_]*_panel" "/debugger/.*_panel" /debugger/)
  target_link_libraries(PkgConfig::imgui INTERFACE PkgConfig::freetype)
  foreach(name blur decode light tube)
    tricycle_embed(tricycle_sdl ${PROJECT_SOURCE_DIR}/src/frontends/sdl/video/shaders/${name}.glsl ${name}_shader.inc)
  endforeach()
  include(cmake/fonts.cmake)
  tricycle_embed_font(tricycle_sdl TEXT Inter-Regular.otf fonts-inter)
  tricycle_embed_font(tricycle_sdl STRONG Inter-SemiBold.otf fonts-inter)
  tricycle_embed_font(tricycle_sdl CODE JetBrainsMono-Regular.ttf fonts-jetbrains-mono)
  target_compile_definitions(tricycle_sdl PRIVATE TRICYCLE_VERSION="${PROJECT_VERSION}")
  target_link_libraries(tricycle PRIVATE tricycle_sdl)
endif()

if(TRICYCLE_LIBRETRO)
  include(cmake/libretro.cmake)
endif()

add_executable(tricycle-vectors tools/vectors/main.cpp)
target_link_libraries(tricycle-vectors PRIVATE tricycle_vectors)

# Optimising is slow, above all for instrumented code, and pays only where the machines run.
set(cold tricycle tricycle_cli tricycle_trace tricycle_script)
if(TRICYCLE_SANITIZE)
  tricycle_optimise(-O0 ${cold} tricycle_debug tricycle_sdl)
elseif(CMAKE_UNITY_BUILD)
  set(lukewarm tricycle_media tricycle_debug tricycle_host tricycle_sdl tricycle_vectors)
  tricycle_optimise($<$<CONFIG:Release>:-Og> ${cold})
  tricycle_optimise($<$<CONFIG:Release>:-O1> ${lukewarm})
  tricycle_optimise(${no_false_alarms} ${cold} ${lukewarm})
  tricycle_optimise($<$<CONFIG:Release>:-O2> tricycle_engine)
endif()

if(EMSCRIPTEN)
  include(cmake/wasm/programs.cmake)
endif()
if(TRICYCLE_INSTALL)
  add_subdirectory(packaging)
endif()
if(TRICYCLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
