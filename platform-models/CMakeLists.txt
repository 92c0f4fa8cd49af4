# The equations, which the fitters call without SystemC.
soctwin_library(models compute description governors import/hotspot memory power scheduling thermal)
target_link_libraries(soctwin_models PUBLIC soctwin_common PRIVATE Eigen3::Eigen Boost::boost)

soctwin_library(devicetree import/devicetree)
target_link_libraries(soctwin_devicetree PUBLIC soctwin_models PRIVATE ${FDT_LIBRARY})

soctwin_library(systemc systemc)
target_link_libraries(soctwin_systemc PUBLIC soctwin_models PkgConfig::SystemC)

# Vectorising the loops over the modes is worth its compile time only here.
set_source_files_properties(thermal/modal_solver.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
