# Text. FreeType is loaded only when a recipe has some, and two fonts are compiled in.
# This sets font_sources to the C files that hold them.
pkg_check_modules(TENON_FREETYPE REQUIRED freetype2)
if(APPLE)
  set(freetype_name ${TENON_FREETYPE_LIBDIR}/libfreetype.6.dylib)
else()
  set(freetype_name libfreetype.so.6)
endif()
target_include_directories(tenon_dependencies SYSTEM INTERFACE ${TENON_FREETYPE_INCLUDE_DIRS})
target_compile_definitions(tenon_dependencies INTERFACE TN_FREETYPE_LIBRARY="${freetype_name}")

function(embed_font symbol variable file_name)
  find_file(${variable} ${file_name} REQUIRED
            PATHS /usr/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
            PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts dejavu-serif-fonts TTF
            DOC "A font to compile in")
  file(SHA1 ${${variable}} hash)
  set(source ${PROJECT_BINARY_DIR}/${symbol}_${hash}.c)
  if(NOT EXISTS ${source})
    file(SIZE ${${variable}} size)
    file(READ ${${variable}} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    file(WRITE ${source} "#include \"formats/curves/font.h\"\n\nstatic const uint8_t file[] = {${bytes}};\n"
                         "const tn_bytes ${symbol} = {file, ${size}};\n")
  endif()
  set(font_sources ${font_sources} ${source} PARENT_SCOPE)
endfunction()

embed_font(tn_default_font TENON_FONT DejaVuSans-Bold.ttf)
embed_font(tn_serif_font TENON_SERIF_FONT DejaVuSerif-Bold.ttf)
