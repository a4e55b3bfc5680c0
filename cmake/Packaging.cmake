# What `cmake --install` puts in place, and the .deb and the tarball that `cpack` makes of it.
include(GNUInstallDirs)

# The binary prints its own manual and completions, so they cannot fall behind its options.
function(install_printed file destination)
    set(output ${PROJECT_BINARY_DIR}/printed/${file})
    add_custom_command(OUTPUT ${output} COMMAND hooklint ${ARGN} > ${output} DEPENDS hooklint VERBATIM)
    add_custom_target(print_${file} ALL DEPENDS ${output})
    install(FILES ${output} DESTINATION ${destination})
endfunction()

install(TARGETS hooklint)
install(PROGRAMS scripts/helm-post-renderer TYPE BIN RENAME hooklint-post-renderer)
install(DIRECTORY schemas/ DESTINATION ${CMAKE_INSTALL_DATADIR}/hooklint/schemas FILES_MATCHING PATTERN "*.schema.json")
install(FILES README.md LICENSE TYPE DOC OPTIONAL)

if(NOT CMAKE_CROSSCOMPILING)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
    install_printed(hooklint.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
    install_printed(hooklint.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completions bash)
    install_printed(hooklint.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completions fish)
    install_printed(_hooklint ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completions zsh)
    if(EXISTS /etc/debian_version) # under /usr, Debian's zsh looks only here
        install(FILES ${PROJECT_BINARY_DIR}/printed/_hooklint DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
    endif()
endif()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_VENDOR "The hooklint project")
set(CPACK_PACKAGE_CONTACT "The hooklint project" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION "hooklint checks offline that webhooks, Services, pods, certificates and CRDs
are wired to each other, in plain manifests, Helm charts, kustomizations
and OLM bundles.")
string(TOLOWER "hooklint-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "helm, kustomize | kubectl, pre-commit")
set(CPACK_SOURCE_GENERATOR "") # that is `git archive`
include(CPack)
