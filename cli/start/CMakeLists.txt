add_executable(record_yaml record_yaml.cpp)
target_link_libraries(record_yaml PRIVATE soctwin_common)
set_target_properties(record_yaml PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(patterns configs configs/platforms configs/platforms/os configs/devices workloads/apps workloads/polybench)
list(TRANSFORM patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.yaml")
file(GLOB bundled CONFIGURE_DEPENDS ${patterns})
add_custom_command(OUTPUT yaml_events DEPENDS record_yaml ${bundled} COMMAND record_yaml yaml_events ${bundled} VERBATIM)

add_library(soctwin_start STATIC quick_start.cpp)
target_link_libraries(soctwin_start PRIVATE soctwin_common)
soctwin_embed(start cli/start/quick_start.hpp cli::bundled_yaml_events ${CMAKE_CURRENT_BINARY_DIR}/yaml_events)
