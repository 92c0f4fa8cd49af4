# The equations, which the fitters call without SystemC.
soctwin_library(models . cpu description governors gpu memory power thermal)
target_link_libraries(soctwin_models PUBLIC soctwin_common PRIVATE Eigen3::Eigen Boost::boost)

soctwin_library(devicetree devicetree)
target_link_libraries(soctwin_devicetree PUBLIC soctwin_models PRIVATE ${FDT_LIBRARY})

soctwin_library(modules modules)
target_link_libraries(soctwin_modules PUBLIC soctwin_models PkgConfig::SystemC)

# Vectorising the per-mode and per-core loops is worth its compile time only here.
set_source_files_properties(thermal/modal_solver.cpp modules/power_meter.cpp modules/thermal_module.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
