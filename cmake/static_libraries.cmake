# Makes fmt and yaml-cpp part of the program, for a board that has other versions of them or none.

find_path(SOCTWIN_FMT_HEADERS fmt/core.h REQUIRED)
# Debian has no libfmt.a. Compiling the headers once, with their inline functions kept, makes one.
file(CONFIGURE OUTPUT fmt.cpp CONTENT "#define FMT_HEADER_ONLY\n#include <fmt/format.h>\n")
add_library(soctwin_fmt STATIC ${CMAKE_CURRENT_BINARY_DIR}/fmt.cpp)
target_include_directories(soctwin_fmt SYSTEM PUBLIC ${SOCTWIN_FMT_HEADERS})
target_compile_options(soctwin_fmt PRIVATE -fkeep-inline-functions)
add_library(fmt::fmt ALIAS soctwin_fmt)

find_path(SOCTWIN_YAML_HEADERS yaml-cpp/yaml.h REQUIRED)
find_library(SOCTWIN_YAML_ARCHIVE libyaml-cpp.a REQUIRED)
add_library(yaml-cpp::yaml-cpp STATIC IMPORTED)
set_target_properties(yaml-cpp::yaml-cpp PROPERTIES
  IMPORTED_LOCATION ${SOCTWIN_YAML_ARCHIVE} INTERFACE_INCLUDE_DIRECTORIES ${SOCTWIN_YAML_HEADERS})
