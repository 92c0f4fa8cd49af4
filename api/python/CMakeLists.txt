# The package is put together in build/python. Without pybind11 or Python's headers there is none.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin DOC "The Python to build for; by default Debian's")
find_package(Python 3.9 COMPONENTS Interpreter Development.Module QUIET)
if(Python_FOUND)
  find_package(pybind11 CONFIG QUIET)
endif()
if(NOT pybind11_FOUND)
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/soctwin)
pybind11_add_module(soctwin_core NO_EXTRAS core.cpp turns.cpp)
target_link_libraries(soctwin_core PRIVATE soctwin_api_simulation)
target_compile_definitions(soctwin_core PRIVATE
  SOCTWIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SOCTWIN_VERSION="${PROJECT_VERSION}")
set_target_properties(soctwin_core PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB sources CONFIGURE_DEPENDS soctwin/*.py soctwin/*.pyi soctwin/py.typed)
list(APPEND sources ${PROJECT_SOURCE_DIR}/sim/scenario/policy_host.py)
add_custom_command(OUTPUT ${package}/commands.py DEPENDS soctwin write_commands.py ${sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package}
  COMMAND ${CMAKE_COMMAND} -E create_symlink ../../bin ${package}/bin
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/write_commands.py $<TARGET_FILE:soctwin> ${package}/commands.py)
add_custom_target(soctwin_python ALL DEPENDS ${package}/commands.py soctwin_core soctwin-bridge)

set(destination lib/python3/dist-packages/soctwin)
install(TARGETS soctwin_core DESTINATION ${destination} COMPONENT python)
install(FILES ${sources} ${package}/commands.py DESTINATION ${destination} COMPONENT python)
set(SOCTWIN_PYTHON_MINOR ${Python_VERSION_MINOR} PARENT_SCOPE)
