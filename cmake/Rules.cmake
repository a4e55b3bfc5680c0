# Generates the rule table from the front matter of rules/*.md, so that adding a rule edits no shared list.
include(${CMAKE_CURRENT_LIST_DIR}/FrontMatter.cmake)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.md)
set(rule_rows "")
set(check_rows "")
set(declarations "")
foreach(page IN LISTS pages)
    get_filename_component(id ${page} NAME_WLE)
    read_front_matter(${page} ${id})
    string(TOUPPER ${level} level)
    string(TOUPPER ${link} link)
    string(APPEND rule_rows "    {\"${id}\", \"${topic}\", \"${summary}\", STEP_${link}, \"${proof}\", LEVEL_${level}},\n")
    # A rule about the configuration is judged once for the whole run, not for each bundle.
    set(check NULL)
    if(NOT topic STREQUAL "configuration")
        string(REPLACE "-" "_" check "check_${id}")
        string(APPEND declarations "Check ${check};\n")
    endif()
    string(APPEND check_rows "    ${check},\n")
endforeach()

file(CONFIGURE OUTPUT ${generated}/check_declarations.h CONTENT "#pragma once\n\n@declarations@" @ONLY)
file(CONFIGURE OUTPUT ${generated}/check_table.c
     CONTENT "#include \"checks/checks.h\"\n\nCheck *const CHECKS[] = {\n@check_rows@};\n" @ONLY)
file(CONFIGURE OUTPUT ${generated}/rule_table.c
     CONTENT "#include \"lint/rule.h\"\n\nconst Rule RULES[] = {\n@rule_rows@};\nconst size_t RULE_COUNT = COUNT_OF(RULES);\n" @ONLY)
