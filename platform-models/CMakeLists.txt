# The equations, which the fitters call without SystemC.
soctwin_library(models . cpu description governors gpu memory power thermal)
target_link_libraries(soctwin_models PUBLIC soctwin_common PRIVATE Eigen3::Eigen Boost::boost)

soctwin_library(modules modules)
target_link_libraries(soctwin_modules PUBLIC soctwin_models PkgConfig::SystemC)
