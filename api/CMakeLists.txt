# Two libraries, so that the `simulate` program links neither Ceres nor the fits.
soctwin_library(api_simulation simulation)
target_link_libraries(soctwin_api_simulation PUBLIC soctwin_analytic soctwin_store nlohmann_json::nlohmann_json)

soctwin_library(api_calibration calibration)
target_link_libraries(soctwin_api_calibration PUBLIC soctwin_api_simulation soctwin_studies)

# The installed library: one archive, so that our division into parts is no promise.
soctwin_library(api library)
set_target_properties(soctwin_api PROPERTIES OUTPUT_NAME soctwin)
foreach(part common workloads graph models systemc sim)
  target_sources(soctwin_api PRIVATE $<TARGET_OBJECTS:soctwin_${part}>)
endforeach()
target_link_libraries(soctwin_api PRIVATE soctwin_sim)
