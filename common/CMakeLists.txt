soctwin_library(common . files text trace yaml)
# Neither the interposer nor `simulate` may come to need libarchive, nor the interposer yaml-cpp.
soctwin_apart(files/archive.cpp files/file_kind.cpp files/output_file.cpp text/csv_reader.cpp)
target_link_libraries(soctwin_common PUBLIC fmt::fmt PRIVATE ${CMAKE_DL_LIBS} yaml-cpp::yaml-cpp soctwin_libcsv soctwin_libarchive)
set_source_files_properties(files/bundle.cpp PROPERTIES COMPILE_DEFINITIONS SOCTWIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(files/companion.cpp PROPERTIES
  COMPILE_DEFINITIONS SOCTWIN_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# How every program parses, prints and exits. Only commands link it.
soctwin_library(console console)
target_link_libraries(soctwin_console PUBLIC soctwin_common nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
set_source_files_properties(console/command_line.cpp PROPERTIES COMPILE_DEFINITIONS SOCTWIN_VERSION="${PROJECT_VERSION}")

if(NOT SOCTWIN_BRIDGE_ONLY)
  soctwin_library(store store)
  target_include_directories(soctwin_store SYSTEM PRIVATE ${HDF5_INCLUDE_DIRS})
  target_link_libraries(soctwin_store PUBLIC soctwin_common PRIVATE ${HDF5_C_LIBRARIES} nlohmann_json::nlohmann_json)
endif()
