soctwin_library(logs logs)
target_link_libraries(soctwin_logs PUBLIC soctwin_store PRIVATE PkgConfig::Nettle Eigen3::Eigen PkgConfig::ICU date::date)

soctwin_library(compare compare)
target_link_libraries(soctwin_compare PUBLIC soctwin_logs soctwin_sim)

soctwin_library(fit fit)
target_link_libraries(soctwin_fit PUBLIC soctwin_compare PRIVATE Eigen3::Eigen Boost::boost)
add_library(soctwin-ceres MODULE fit/solver/ceres.cpp)
target_link_libraries(soctwin-ceres PRIVATE Ceres::ceres)
target_link_options(soctwin-ceres PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(soctwin-ceres PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(soctwin_fit soctwin-ceres)

soctwin_library(validate validate)
target_link_libraries(soctwin_validate PUBLIC soctwin_fit)

soctwin_library(studies studies studies/fitting studies/refit
  studies/odroid studies/optic studies/powmon studies/prakash studies/rucl studies/stressberry
  studies/ufpel studies/clocks studies/networks studies/scheduler studies/servers studies/zhang)
target_link_libraries(soctwin_studies PUBLIC soctwin_validate soctwin_analytic)
