# Loading the shared libcrypto or libarchive takes as long as linting a small install, which seldom needs either.
include(CheckCSourceCompiles)

# Makes the target NAME_library: the archive with HELPERS if PROGRAM links with them, and otherwise the shared library.
function(prefer_static name program)
    set(helpers ${ARGN})
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET lib${name})
    find_library(${name}_STATIC lib${name}.a HINTS ${${name}_LIBDIR})
    if(HOOKLINT_STATIC_CRYPTO AND ${name}_STATIC AND NOT HOOKLINT_SANITIZE)
        # Some builds of an archive need more libraries.
        set(CMAKE_REQUIRED_LIBRARIES ${${name}_STATIC} ${helpers})
        set(CMAKE_REQUIRED_INCLUDES ${${name}_INCLUDE_DIRS})
        check_c_source_compiles("${program}" ${name}_LINKS_STATICALLY)
        set(links_statically ${${name}_LINKS_STATICALLY})
    endif()
    add_library(${name}_library INTERFACE)
    if(links_statically)
        target_include_directories(${name}_library SYSTEM INTERFACE ${${name}_INCLUDE_DIRS})
        target_link_libraries(${name}_library INTERFACE ${${name}_STATIC} ${helpers})
    else()
        target_link_libraries(${name}_library INTERFACE PkgConfig::${name})
    endif()
endfunction()

prefer_static(crypto "#include <openssl/x509.h>\nint main(void) { return X509_verify_cert(0); }"
              ${CMAKE_DL_LIBS} Threads::Threads)
prefer_static(archive "#include <archive.h>\nint main(void) { struct archive *a = archive_read_new();
              return archive_read_support_filter_gzip(a) + archive_read_support_format_tar(a); }" z)
