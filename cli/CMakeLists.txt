add_subdirectory(report)

# What `simulate` needs, which must stay clear of the fitting libraries.
add_library(soctwin_cli STATIC
  scenario_arguments.cpp result_summary.cpp commands/simulate.cpp
  command_text.cpp trust_output.cpp application_output.cpp program_output.cpp network_output.cpp)
target_link_libraries(soctwin_cli PUBLIC soctwin_report soctwin_api_simulation soctwin_console)

add_executable(simulate simulate_main.cpp)
target_link_libraries(simulate PRIVATE soctwin_cli)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
list(FILTER commands EXCLUDE REGEX "/simulate.cpp$")
add_executable(soctwin main.cpp ${commands})
target_link_libraries(soctwin PRIVATE soctwin_cli soctwin_devicetree soctwin_api_calibration)
if(TARGET soctwin-mpi)
  add_dependencies(soctwin soctwin-mpi)
endif()
target_link_libraries(soctwin PRIVATE soctwin_profiler)
if(TARGET soctwin-profiler)
  add_dependencies(soctwin soctwin-profiler)
endif()
