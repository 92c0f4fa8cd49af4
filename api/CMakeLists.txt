# Two libraries, so that the `simulate` program links neither Ceres nor the fits.
soctwin_library(api_simulation simulation)
target_link_libraries(soctwin_api_simulation PUBLIC soctwin_explore soctwin_store nlohmann_json::nlohmann_json)

soctwin_library(api_calibration calibration)
target_link_libraries(soctwin_api_calibration PUBLIC soctwin_api_simulation soctwin_studies)

foreach(library soctwin_api_simulation soctwin_api_calibration)
  target_sources(${library} PRIVATE listener.hpp)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE CXX)
endforeach()
