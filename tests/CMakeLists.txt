# Each test file is one test of ctest, named as `unit/syntax_scalars` or `e2e/reports`. New files are found.
if(HOOKLINT_SANITIZE MATCHES "fuzzer")
    add_subdirectory(fuzz)
    return()
endif()

# Stands in for tests that cannot run, so that ctest names them. CI skips nothing.
function(add_skipped_test name missing)
    add_test(NAME ${name}
             COMMAND sh -c "echo 'SKIPPED ${name}: ${missing} is missing'; [ -z \"$HOOKLINT_NO_SKIPS\" ] && exit 77")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
if(CMOCKA_FOUND)
    add_subdirectory(unit)
else()
    add_skipped_test(unit cmocka)
endif()

# The python3 on PATH may be pyenv's or a virtual environment's, which does not see the system's packages.
foreach(candidate python3 /usr/bin/python3)
    execute_process(COMMAND ${candidate} -c "import pytest, yaml, cryptography, jsonschema, sys; print(sys.executable)"
                    OUTPUT_VARIABLE python OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(python)
        break()
    endif()
endforeach()
if(NOT python)
    add_skipped_test(e2e "Python with pytest, PyYAML, cryptography and jsonschema")
    add_skipped_test(oracle "Python with pytest, PyYAML, cryptography and jsonschema")
    return()
endif()

set(environment HOOKLINT=$<TARGET_FILE:hooklint>)
if(HOOKLINT_SANITIZE)
    list(APPEND environment HOOKLINT_SANITIZED=1)
endif()
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} e2e/test_*.py oracle/test_*.py)
foreach(file IN LISTS files)
    string(REGEX REPLACE "/test_(.*)\\.py$" "/\\1" name ${file})
    add_test(NAME ${name} COMMAND ${python} -m pytest --quiet tests/${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" LABELS e2e)
    if(name MATCHES "^oracle/|/builtin_table$")
        set_tests_properties(${name} PROPERTIES LABELS api-server COST 100)
    elseif(HOOKLINT_SANITIZE)
        # Leaving out the slow tests may leave a file with none.
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 5)
    endif()
endforeach()
