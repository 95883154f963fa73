# Text. FreeType is loaded only when a recipe has some, and the default font is compiled in.
# This sets font_source to the C file that holds it.
pkg_check_modules(TENON_FREETYPE REQUIRED freetype2)
if(APPLE)
  set(freetype_name ${TENON_FREETYPE_LIBDIR}/libfreetype.6.dylib)
else()
  set(freetype_name libfreetype.so.6)
endif()
target_include_directories(tenon_dependencies SYSTEM INTERFACE ${TENON_FREETYPE_INCLUDE_DIRS})
target_compile_definitions(tenon_dependencies INTERFACE TN_FREETYPE_LIBRARY="${freetype_name}")

find_file(TENON_FONT DejaVuSans-Bold.ttf REQUIRED
          PATHS /usr/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
          DOC "The font of text that names none")
file(SHA1 ${TENON_FONT} font_hash)
set(font_source ${PROJECT_BINARY_DIR}/font_${font_hash}.c)
if(NOT EXISTS ${font_source})
  file(SIZE ${TENON_FONT} size)
  file(READ ${TENON_FONT} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(WRITE ${font_source} "#include \"formats/curves/font.h\"\n\nstatic const uint8_t file[] = {${bytes}};\n"
                            "const tn_bytes tn_default_font = {file, ${size}};\n")
endif()
