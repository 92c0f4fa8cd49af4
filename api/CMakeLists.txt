# Three libraries, so that the `simulate` program builds neither the searches nor the fits.
soctwin_library(api_simulation simulation)
target_link_libraries(soctwin_api_simulation PUBLIC soctwin_uncertainty soctwin_store nlohmann_json::nlohmann_json)
# Python's module needs the rest of that folder without HDF5.
soctwin_apart(simulation/simulate.cpp)

soctwin_library(api_exploration exploration)
target_link_libraries(soctwin_api_exploration PUBLIC soctwin_api_simulation soctwin_analytic)

soctwin_library(api_calibration calibration)
target_link_libraries(soctwin_api_calibration PUBLIC soctwin_api_exploration soctwin_studies)

# The installed library: one archive, so that our division into parts is no promise.
soctwin_library(api library)
set_target_properties(soctwin_api PROPERTIES OUTPUT_NAME soctwin)
foreach(part common workloads graph models systemc sim)
  target_sources(soctwin_api PRIVATE $<TARGET_OBJECTS:soctwin_${part}>)
endforeach()
target_link_libraries(soctwin_api PRIVATE soctwin_sim)
