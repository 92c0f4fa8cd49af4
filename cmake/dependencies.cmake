if(SOCTWIN_STATIC_BRIDGE)
  include(${CMAKE_CURRENT_LIST_DIR}/static_libraries.cmake)
else()
  find_package(fmt REQUIRED)
  find_package(yaml-cpp REQUIRED)
endif()
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# yaml-cpp 0.8 put its target in a namespace.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp INTERFACE IMPORTED)
  target_link_libraries(yaml-cpp::yaml-cpp INTERFACE yaml-cpp)
endif()
# The static archive is preferred: it is tiny, and a board then needs no libcsv of its own.
find_path(SOCTWIN_CSV_HEADERS csv.h)
find_library(SOCTWIN_CSV_LIBRARY NAMES libcsv.a csv)
if(NOT SOCTWIN_CSV_HEADERS OR NOT SOCTWIN_CSV_LIBRARY)
  message(FATAL_ERROR "libcsv was not found. Install libcsv-dev.")
endif()
add_library(soctwin_libcsv UNKNOWN IMPORTED)
set_target_properties(soctwin_libcsv PROPERTIES
  IMPORTED_LOCATION ${SOCTWIN_CSV_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${SOCTWIN_CSV_HEADERS})
if(SOCTWIN_BRIDGE_ONLY)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)
pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET nettle)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Boost REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(Ceres REQUIRED)
find_library(FDT_LIBRARY fdt)
if(NOT FDT_LIBRARY)
  message(FATAL_ERROR "libfdt was not found. Install libfdt-dev.")
endif()

# SystemC encodes the C++ standard in a symbol, so a mismatch would show only as a late link error.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::SystemC)
check_cxx_source_compiles([[
  #include <systemc>
  int sc_main(int, char*[]) { return 0; }
  int main() { return static_cast<int>(sc_core::sc_time_stamp().value()); }
]] SOCTWIN_SYSTEMC_LINKS)
unset(CMAKE_REQUIRED_LIBRARIES)
if(NOT SOCTWIN_SYSTEMC_LINKS)
  unset(SOCTWIN_SYSTEMC_LINKS CACHE)
  message(FATAL_ERROR
    "SystemC ${SystemC_VERSION} in ${SystemC_LIBDIR} does not link with C++17: it was built for another standard. "
    "Install your distribution's libsystemc-dev, or rebuild SystemC with -DCMAKE_CXX_STANDARD=17 "
    "and point PKG_CONFIG_PATH at it.")
endif()
