# `tenon studio`: its server, and its page, which esbuild bundles and the command then holds.
# libmicrohttpd is loaded only when the studio runs: with its TLS library, it would slow every start.
pkg_check_modules(TENON_HTTP REQUIRED libmicrohttpd>=0.9.73)
find_program(TENON_NPM npm REQUIRED)
if(APPLE)
  set(http_name ${TENON_HTTP_LIBDIR}/libmicrohttpd.12.dylib)
else()
  set(http_name libmicrohttpd.so.12)
endif()

# npm installs into the build's folder, so that the sources stay as they are.
set(studio_source ${PROJECT_SOURCE_DIR}/studio)
set(studio_build ${PROJECT_BINARY_DIR}/studio)
set(packages ${studio_build}/node_modules)
set(manifests ${studio_source}/package.json ${studio_source}/package-lock.json)
file(MAKE_DIRECTORY ${studio_build}/page)
add_custom_command(
  OUTPUT ${packages}/.package-lock.json
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${TENON_NPM} ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
  DEPENDS ${manifests}
  WORKING_DIRECTORY ${studio_build}
  COMMENT "Installing the studio's npm packages"
  VERBATIM)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${studio_source}/src/*)
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/images/catalogue/*.webp)
set(copied ${studio_source}/src/index.html ${studio_source}/src/icon.svg ${pictures})
list(TRANSFORM copied REPLACE ".*/" "" OUTPUT_VARIABLE page_files)
list(APPEND page_files main.js main.css)
add_custom_command(
  OUTPUT ${studio_build}/page.c
  COMMAND ${CMAKE_COMMAND} -E copy ${copied} .
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${packages} ${packages}/.bin/esbuild
          ${studio_source}/src/main.ts --bundle --minify --format=esm --target=es2022
          --tsconfig-raw={} --log-level=warning --outdir=.
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page_files}" -DOUTPUT=../page.c -DTABLE=tn_page_files
          -P ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
  DEPENDS ${packages}/.package-lock.json ${page_sources} ${pictures}
          ${PROJECT_SOURCE_DIR}/engines/three/tenon.js ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
  WORKING_DIRECTORY ${studio_build}/page
  COMMENT "Bundling the studio's page"
  VERBATIM)

file(GLOB server_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/studio/*.c)
target_sources(tenon_commands PRIVATE src/cli/studio.c ${server_sources} ${studio_build}/page.c)
target_include_directories(tenon_commands SYSTEM PRIVATE ${TENON_HTTP_INCLUDE_DIRS})
target_compile_definitions(tenon_commands PRIVATE TN_STUDIO TN_HTTP_LIBRARY="${http_name}")

# The bundled packages' licences go with them. CodeMirror's packages all have the same one.
if(TENON_INSTALL)
  install(FILES ${packages}/three/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME three-copyright)
  install(FILES ${packages}/@codemirror/view/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR}
          RENAME codemirror-copyright)
endif()
