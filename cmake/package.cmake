# `cpack` makes one Debian package of everything that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Tenon maintainers")
set(CPACK_PACKAGE_DESCRIPTION "\
From a Lua recipe or a mesh, Tenon makes UVs, lightmap UVs, baked textures,
LODs and a collider, and measures the result against declared budgets.
This package holds the command, the C libraries and their header.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)

# dpkg-shlibdeps cannot see a library that is loaded while the program runs.
if(TENON_STUDIO)
  list(APPEND tenon_loaded_packages libmicrohttpd12)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS xdg-utils)
endif()
list(PREPEND tenon_loaded_packages libfreetype6)
list(JOIN tenon_loaded_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
if(assimp_name MATCHES "\\.so\\.([0-9]+)$")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libassimp${CMAKE_MATCH_1})
endif()

include(CPack)
