# Homebrew keeps libarchive, and in some releases OpenSSL, out of the folders that pkg-config searches ("keg-only").
execute_process(COMMAND brew --prefix OUTPUT_VARIABLE homebrew OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(homebrew)
    list(APPEND CMAKE_PREFIX_PATH ${homebrew}/opt/libarchive ${homebrew}/opt/openssl@3)
endif()
