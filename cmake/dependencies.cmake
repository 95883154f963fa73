# Every library comes from the system. The target tenon_dependencies carries them all, and the list
# tenon_link_flags names them for a program that links the installed static library.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED) # part of the C library on Linux
add_library(tenon_dependencies INTERFACE)
target_link_libraries(tenon_dependencies INTERFACE Threads::Threads Iconv::Iconv m ${CMAKE_DL_LIBS})

pkg_search_module(TENON_LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
pkg_check_modules(TENON_PACKAGED REQUIRED IMPORTED_TARGET
                  expat jansson libdeflate libjpeg libutf8proc libwebp libxxhash minizip
                  qhull_r spng)
target_link_libraries(tenon_dependencies INTERFACE PkgConfig::TENON_LUA PkgConfig::TENON_PACKAGED)
set(tenon_link_flags ${TENON_LUA_LDFLAGS} ${TENON_PACKAGED_LDFLAGS})

# For libraries that ship no pkg-config file.
function(tenon_require name header)
  find_path(TENON_${name}_INCLUDE ${header} PATH_SUFFIXES suitesparse REQUIRED)
  find_library(TENON_${name}_LIBRARY ${name} REQUIRED)
  target_include_directories(tenon_dependencies SYSTEM INTERFACE ${TENON_${name}_INCLUDE})
  target_link_libraries(tenon_dependencies INTERFACE ${TENON_${name}_LIBRARY})
  cmake_path(GET TENON_${name}_LIBRARY PARENT_PATH folder)
  set(tenon_link_flags ${tenon_link_flags} -L${folder} -l${name} PARENT_SCOPE)
endfunction()

# Embree comes first: a build from conda must load its own C++ runtime before an older one is taken.
find_library(TENON_embree4_LIBRARY embree4)
if(TENON_embree4_LIBRARY)
  set(embree_version 4)
else()
  set(embree_version 3)
endif()
tenon_require(embree${embree_version} embree${embree_version}/rtcore.h)
target_compile_definitions(tenon_dependencies INTERFACE TN_EMBREE=${embree_version})
tenon_require(meshoptimizer meshoptimizer.h)
tenon_require(cxsparse cs.h)

# From its archive where there is one: that takes only the decoder, and adds nothing to each start.
find_library(TENON_draco_LIBRARY NAMES libdraco.a draco REQUIRED)
tenon_require(draco draco/compression/decode.h)
if(APPLE)
  set(tenon_cxx_runtime -lc++)
else()
  set(tenon_cxx_runtime -lstdc++)
endif()
list(APPEND tenon_link_flags ${tenon_cxx_runtime})

list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE loader_flags)
list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE needless_flags)
list(APPEND tenon_link_flags -pthread -lm ${loader_flags} ${Iconv_LIBRARIES})
list(REMOVE_ITEM tenon_link_flags ${needless_flags})
list(REMOVE_DUPLICATES tenon_link_flags)

# For libraries that are loaded only when a file needs them. It defines TN_<NAME>_LIBRARY as the
# soname, and adds the Debian package of that soname to tenon_loaded_packages.
function(tenon_load_on_demand name header)
  find_path(TENON_${name}_INCLUDE ${header} PATH_SUFFIXES stb REQUIRED)
  find_library(TENON_${name}_LIBRARY ${name} REQUIRED)
  set(soname ${TENON_${name}_LIBRARY})
  if(NOT APPLE)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${soname} OUTPUT_VARIABLE headers)
    if(headers MATCHES "SONAME +(lib${name}\\.so\\.([^\n]+))")
      set(tenon_loaded_packages ${tenon_loaded_packages} lib${name}${CMAKE_MATCH_2} PARENT_SCOPE)
      cmake_path(REPLACE_FILENAME soname ${CMAKE_MATCH_1})
    endif()
  endif()
  cmake_path(GET soname PARENT_PATH folder)
  if(folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    cmake_path(GET soname FILENAME soname)
  endif()
  string(TOUPPER TN_${name}_LIBRARY macro)
  target_include_directories(tenon_dependencies SYSTEM INTERFACE ${TENON_${name}_INCLUDE})
  target_compile_definitions(tenon_dependencies INTERFACE ${macro}="${soname}")
endfunction()

tenon_load_on_demand(tiff tiffio.h)
tenon_load_on_demand(stb stb_image.h)
tenon_load_on_demand(tinyexr tinyexr.h)

# assimp is optional, and is loaded only when a file needs it: linking it would slow every start.
option(TENON_ASSIMP "Read Collada, 3MF and other formats through assimp, if it is found" ON)
find_path(TENON_assimp_INCLUDE assimp/cimport.h)
find_library(TENON_assimp_LIBRARY assimp)
if(TENON_ASSIMP AND TENON_assimp_INCLUDE AND TENON_assimp_LIBRARY)
  file(REAL_PATH ${TENON_assimp_LIBRARY} assimp_file)
  cmake_path(GET assimp_file FILENAME assimp_name)
  cmake_path(GET TENON_assimp_LIBRARY PARENT_PATH assimp_folder)
  # Its soname: libassimp.so.5 or libassimp.5.dylib.
  string(REGEX REPLACE "(\\.[0-9]+)(\\.[0-9]+)+" "\\1" assimp_name ${assimp_name})
  if(NOT assimp_folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    set(assimp_name ${assimp_folder}/${assimp_name})
  endif()
  target_include_directories(tenon_dependencies SYSTEM INTERFACE ${TENON_assimp_INCLUDE})
  target_compile_definitions(tenon_dependencies INTERFACE TN_ASSIMP_LIBRARY="${assimp_name}")
endif()
