# What `cmake --install` puts where. Nothing records the prefix, so the tree may be moved.
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS tenon_command tenon_shared tenon EXPORT tenon)
install(DIRECTORY include/tenon TYPE INCLUDE)
install(DIRECTORY recipes engines examples DESTINATION ${data}/tenon)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${data}/doc/tenon)
install(DIRECTORY docs DESTINATION ${data}/doc/tenon)

install(FILES ${manual}/tenon.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/tenon.bash DESTINATION ${data}/bash-completion/completions RENAME tenon)
install(FILES ${manual}/tenon.zsh DESTINATION ${data}/zsh/site-functions RENAME _tenon)
install(FILES ${manual}/tenon.fish DESTINATION ${data}/fish/vendor_completions.d)

write_basic_package_version_file(tenon-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT tenon NAMESPACE tenon:: FILE tenon-targets.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/tenon)
install(FILES cmake/tenon-config.cmake ${PROJECT_BINARY_DIR}/tenon-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/tenon)

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN tenon_link_flags " " pc_private_flags)
configure_file(cmake/tenon.pc.in tenon.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tenon.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The fonts are compiled in, so their licence goes with them.
find_file(TENON_FONT_LICENCE copyright PATHS /usr/share/doc/fonts-dejavu-core NO_DEFAULT_PATH)
if(TENON_FONT_LICENCE)
  install(FILES ${TENON_FONT_LICENCE} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME font-copyright)
endif()
