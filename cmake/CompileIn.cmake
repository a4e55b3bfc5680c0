# Compiles the rule pages and the tables into the binary, which then needs no files.
file(GLOB compiled_in CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/rules/*.md ${PROJECT_SOURCE_DIR}/schemas/*.tsv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${compiled_in})
set(arrays "")
set(rows "")
foreach(path IN LISTS compiled_in)
    string(MAKE_C_IDENTIFIER ${path} name)
    file(READ ${PROJECT_SOURCE_DIR}/${path} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(REPLACE "0x0d," "" bytes "${bytes}") # from a checkout with CRLF line ends
    string(APPEND arrays "static const unsigned char ${name}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${path}\", ${name}, sizeof ${name} - 1},\n")
endforeach()
file(CONFIGURE OUTPUT ${generated}/compiled_in_files.c
     CONTENT "#include \"base/compiled_in.h\"\n\n@arrays@\nconst CompiledInFile COMPILED_IN_FILES[] = {\n@rows@    {NULL, NULL, 0},\n};\n" @ONLY)
