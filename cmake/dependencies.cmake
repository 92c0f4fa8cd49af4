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

# import_c_library(NAME IS_STATIC) makes soctwin_libNAME.
function(import_c_library name is_static)
  set(file ${name})
  if(is_static)
    set(file lib${name}.a)
  endif()
  find_path(SOCTWIN_${name}_HEADERS ${name}.h)
  find_library(SOCTWIN_${file}_FILE ${file})
  if(NOT SOCTWIN_${name}_HEADERS OR NOT SOCTWIN_${file}_FILE)
    message(FATAL_ERROR "lib${name} was not found. Install lib${name}-dev.")
  endif()
  add_library(soctwin_lib${name} UNKNOWN IMPORTED)
  set_target_properties(soctwin_lib${name} PROPERTIES
    IMPORTED_LOCATION ${SOCTWIN_${file}_FILE} INTERFACE_INCLUDE_DIRECTORIES ${SOCTWIN_${name}_HEADERS})
endfunction()
import_c_library(csv ${SOCTWIN_STATIC_BRIDGE})
# The shared one brings compressors and an XML parser, which would slow every start. The flag drops the formats that
# need them. It is given as a library because a link option would not pass through a static library to the programs.
import_c_library(archive ON)
target_link_libraries(soctwin_libarchive INTERFACE -Wl,--gc-sections)
if(SOCTWIN_BRIDGE_ONLY)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)
pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-uc icu-i18n)
find_package(date REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Boost REQUIRED)
# Debian's shared HDF5 loads curl, TLS and Kerberos, which takes a third of a short run. Its archive needs none of them.
set(HDF5_USE_STATIC_LIBRARIES ON)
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
