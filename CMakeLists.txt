cmake_minimum_required(VERSION 3.22)
file(STRINGS include/tenon/tenon.h version REGEX "^#define TN_VERSION \"")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tenon VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Makes game-ready props and proves them sound")

option(TENON_TESTS "Build the tests and benchmarks" OFF)
option(TENON_INSTALL "Make the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(TENON_STUDIO "Build `tenon studio`, which needs npm and libmicrohttpd" ${PROJECT_IS_TOP_LEVEL})
option(TENON_WERROR "Treat warnings as errors" OFF)
set(TENON_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17) # for one file, since Draco has no C API
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # for dependencies outside the system's folders

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/font.cmake)

# Without contraction, a sum rounds alike wherever the compiler inlines it.
add_compile_options(-Wall -Wextra -ffp-contract=off -fno-math-errno -fno-trapping-math
                    "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
add_compile_definitions($<IF:$<PLATFORM_ID:Darwin>,_DARWIN_C_SOURCE,_GNU_SOURCE>)
if(TENON_SANITIZE)
  add_compile_options(-fsanitize=${TENON_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  # An empty list ends at NULL + 0, which older versions of clang take for an overflow.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
  add_link_options(-fsanitize=${TENON_SANITIZE})
endif()
set(strict_warnings -Wconversion -Wshadow -Wvla $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
                    $<$<BOOL:${TENON_WERROR}>:-Werror>)

# For targets that see the headers under src/.
add_library(tenon_internal INTERFACE)
target_include_directories(tenon_internal INTERFACE include src)
target_compile_options(tenon_internal INTERFACE ${strict_warnings})
target_link_libraries(tenon_internal INTERFACE tenon_dependencies)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.c src/studio/*.c)
list(REMOVE_ITEM library_sources ${cli_sources})
tenon_embed(embedded_source recipes/*.lua src/*.lua src/*.css src/*.json)

# The sources are compiled once, for both libraries.
add_library(tenon_objects OBJECT ${library_sources} ${embedded_source} ${font_sources})
target_link_libraries(tenon_objects PRIVATE tenon_internal)
set_target_properties(tenon_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                                               C_VISIBILITY_PRESET hidden
                                               CXX_VISIBILITY_PRESET hidden)

function(tenon_add_library target kind public_name)
  add_library(${target} ${kind} $<TARGET_OBJECTS:tenon_objects>)
  add_library(tenon::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME tenon EXPORT_NAME ${public_name})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:tenon_dependencies>)
endfunction()

tenon_add_library(tenon STATIC static)
tenon_add_library(tenon_shared SHARED tenon)
# A project in C alone does not link the C++ runtime, which Draco needs.
target_link_libraries(tenon INTERFACE "$<BUILD_INTERFACE:${tenon_cxx_runtime}>"
                                      "$<INSTALL_INTERFACE:${tenon_link_flags}>")
set_target_properties(tenon_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_options(tenon_shared PRIVATE
                    "$<$<PLATFORM_ID:Linux>:LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map>")

# The commands' tables serve two programs: tenon, and the one that writes its man page.
file(GLOB command_sources src/cli/*.c)
list(FILTER command_sources EXCLUDE REGEX "/(main|studio)\\.c$")
add_library(tenon_commands OBJECT ${command_sources})
target_link_libraries(tenon_commands PUBLIC tenon tenon_internal)
if(TENON_STUDIO)
  include(cmake/studio.cmake)
endif()

add_executable(tenon_command src/cli/main.c)
add_executable(tenon::command ALIAS tenon_command)
set_target_properties(tenon_command PROPERTIES OUTPUT_NAME tenon EXPORT_NAME command)
target_link_libraries(tenon_command PRIVATE tenon_commands)

if(TENON_INSTALL)
  include(cmake/manual.cmake)
  include(cmake/install.cmake)
endif()
if(TENON_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()
if(TENON_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
