pkg_check_modules(LIBYAML REQUIRED IMPORTED_TARGET yaml-0.1)
add_executable(yaml-scan yaml_scan.c)
target_link_libraries(yaml-scan PRIVATE PkgConfig::LIBYAML)
set_target_properties(yaml-scan PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
