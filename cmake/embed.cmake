# Compiles files into the library, for src/base/embedded.h.
#
#   tenon_embed(<variable> <glob>...)   sets <variable> to the generated C file
#
# The build runs this same file as a script, to write FILES to OUTPUT as the array TABLE.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(tenon_embed variable)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
    set(output ${PROJECT_BINARY_DIR}/embedded_files.c)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${output} -DTABLE=tn_embedded_files
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMENT "Embedding files"
      VERBATIM)
    set(${variable} ${output} PARENT_SCOPE)
  endfunction()
  return()
endif()

set(text "#include \"base/embedded.h\"\n\nconst tn_embedded_file ${TABLE}[] = {\n")
foreach(path IN LISTS FILES)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND text "    {\"${path}\", {(const uint8_t[]){${bytes}0}, ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}    {NULL, {NULL, 0}}};\n")
