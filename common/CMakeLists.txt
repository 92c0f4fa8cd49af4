soctwin_library(common . files text trace yaml)
target_link_libraries(soctwin_common PUBLIC fmt::fmt PRIVATE yaml-cpp::yaml-cpp CLI11::CLI11)
set_source_files_properties(files/bundle.cpp PROPERTIES COMPILE_DEFINITIONS SOCTWIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS SOCTWIN_VERSION="${PROJECT_VERSION}")
