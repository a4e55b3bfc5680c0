cmake_minimum_required(VERSION 3.21)
project(hooklint VERSION 0.1.0 DESCRIPTION "A linker for Kubernetes manifests" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Optimised unless asked otherwise" FORCE)
endif()
option(BUILD_TESTING "Build the tests whose tools are installed" ON)
option(HOOKLINT_WERROR "Treat warnings as errors" OFF)
option(HOOKLINT_PORTABLE "Use no vector instructions, and the replacements for GNU calls that macOS uses" OFF)
option(HOOKLINT_STATIC_CRYPTO "Link libcrypto and libarchive statically where that works" ON)
set(HOOKLINT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE $<$<BOOL:${HOOKLINT_PORTABLE}>:HOOKLINT_PORTABLE>)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    $<$<BOOL:${HOOKLINT_WERROR}>:-Werror>)
if(HOOKLINT_SANITIZE)
    add_compile_options(-fsanitize=${HOOKLINT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=${HOOKLINT_SANITIZE})
    if(HOOKLINT_SANITIZE MATCHES "address")
        add_compile_definitions(HOOKLINT_POISON_ARENAS)
    endif()
endif()

# Small accessors are called across files millions of times.
include(CheckIPOSupported)
check_ipo_supported(RESULT has_link_time_optimisation)
if(has_link_time_optimisation AND NOT HOOKLINT_SANITIZE)
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()

if(APPLE)
    include(cmake/Homebrew.cmake)
endif()
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
# libfyaml before 0.9.1 holds a GPL-2.0 header, so it must stay a shared library.
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 libfyaml libcmark)
include(cmake/StaticLibraries.cmake)

set(generated ${PROJECT_BINARY_DIR}/generated)
include(cmake/Rules.cmake)
include(cmake/CompileIn.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/src/cli/main.c)
add_library(hooklint_core STATIC ${sources} ${generated}/rule_table.c ${generated}/check_table.c ${generated}/compiled_in_files.c)
target_include_directories(hooklint_core PUBLIC src ${generated})
target_compile_definitions(hooklint_core PUBLIC HOOKLINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(hooklint_core PUBLIC PkgConfig::LIBRARIES crypto_library archive_library Iconv::Iconv
                                           Threads::Threads)

add_executable(hooklint src/cli/main.c)
target_link_libraries(hooklint PRIVATE hooklint_core)

include(cmake/Packaging.cmake)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
