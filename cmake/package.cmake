# What is installed, in five components that each become a .deb file.
include(CMakePackageConfigHelpers)

# The programs find these from their own place, so they are fixed below the prefix.
set(bundle_folder share/soctwin)
set(companion_folder lib/soctwin)
set(library_folder lib)
set(include_folder include)

function(install_program program component)
  install(TARGETS ${program} DESTINATION bin COMPONENT ${component})
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(folder ${PROJECT_BINARY_DIR}/manuals)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/${program}.1 ${folder}/${program} DEPENDS ${program}
    COMMAND ${program} --print-manual > ${folder}/${program}.1
    COMMAND ${program} --print-completion > ${folder}/${program})
  add_custom_target(${program}_manual ALL DEPENDS ${folder}/${program}.1)
  install(FILES ${folder}/${program}.1 DESTINATION share/man/man1 COMPONENT ${component})
  install(FILES ${folder}/${program} DESTINATION share/bash-completion/completions COMPONENT ${component})
endfunction()

install(DIRECTORY configs DESTINATION ${bundle_folder} COMPONENT data)
install(DIRECTORY workloads DESTINATION ${bundle_folder} COMPONENT data FILES_MATCHING PATTERN *.yaml PATTERN *.cl
  PATTERN *.onnx REGEX "workloads/(coherence|description|graph|networks|profiler)$" EXCLUDE)
install(DIRECTORY results DESTINATION ${bundle_folder} COMPONENT data)
install(DIRECTORY docs examples DESTINATION share/doc/soctwin COMPONENT data)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/soctwin COMPONENT data)

# The licences of these libraries ask that their notice go with a program that holds their code.
foreach(library archive hdf5)
  install(FILES /usr/share/doc/lib${library}-dev/copyright DESTINATION share/doc/soctwin RENAME ${library}-copyright
    COMPONENT data OPTIONAL)
endforeach()

install_program(soctwin-bridge bridge)
install(TARGETS soctwin-interposer DESTINATION ${companion_folder} COMPONENT bridge)
install(TARGETS soctwin_split DESTINATION ${library_folder} COMPONENT bridge)
install(FILES hw-bridge/split-enqueue/soctwin_split.h DESTINATION ${include_folder} COMPONENT bridge)

if(NOT SOCTWIN_BRIDGE_ONLY)
  install_program(soctwin host)
  install_program(simulate host)
  foreach(companion soctwin-ceres soctwin-icu soctwin-mpi soctwin-onnx soctwin-profiler)
    if(TARGET ${companion})
      install(TARGETS ${companion} DESTINATION ${companion_folder} COMPONENT host)
    endif()
  endforeach()

  install(TARGETS soctwin_api DESTINATION ${library_folder} COMPONENT dev)
  install(DIRECTORY include/soctwin DESTINATION ${include_folder} COMPONENT dev)
  configure_package_config_file(cmake/soctwin-config.cmake.in soctwin-config.cmake
    INSTALL_DESTINATION ${library_folder}/cmake/soctwin PATH_VARS bundle_folder library_folder include_folder)
  write_basic_package_version_file(soctwin-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES ${PROJECT_BINARY_DIR}/soctwin-config.cmake ${PROJECT_BINARY_DIR}/soctwin-config-version.cmake
    DESTINATION ${library_folder}/cmake/soctwin COMPONENT dev)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The soctwin project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Simulator and digital twin of mobile SoCs")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(data "soctwin-data (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_DATA_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_DATA_DESCRIPTION "The bundled platforms and workloads, and the manual.")
set(CPACK_DEBIAN_HOST_PACKAGE_NAME soctwin)
set(CPACK_DEBIAN_HOST_PACKAGE_DEPENDS ${data})
set(CPACK_DEBIAN_HOST_DESCRIPTION "Predicts the time, energy and heat of OpenCL kernels split across CPUs and a GPU.")
set(CPACK_DEBIAN_BRIDGE_PACKAGE_DEPENDS ${data})
set(CPACK_DEBIAN_BRIDGE_PACKAGE_RECOMMENDS ocl-icd-libopencl1)
set(CPACK_DEBIAN_BRIDGE_DESCRIPTION "Runs split OpenCL kernels on a board, and captures its sensors.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "${data}, libcsv-dev, libfmt-dev, libsystemc-dev, libyaml-cpp-dev, pkg-config")
set(CPACK_DEBIAN_DEV_DESCRIPTION "The simulator as a C++ library, and the header for policies.")
set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-soctwin)
math(EXPR next_python "0${SOCTWIN_PYTHON_MINOR} + 1")
set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS
  "soctwin (= ${PROJECT_VERSION}), python3 (>= 3.${SOCTWIN_PYTHON_MINOR}), python3 (<< 3.${next_python}), python3-pandas")
set(CPACK_DEBIAN_PYTHON_DESCRIPTION "Every operation, the steppable run and policies, for Python.")
include(CPack)
