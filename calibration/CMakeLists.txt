soctwin_library(logs logs)
target_link_libraries(soctwin_logs PUBLIC soctwin_store PRIVATE PkgConfig::Nettle Eigen3::Eigen date::date)
soctwin_companion(icu logs/unicode/icu.cpp PkgConfig::ICU)
add_dependencies(soctwin_logs soctwin-icu)

soctwin_library(compare compare)
target_link_libraries(soctwin_compare PUBLIC soctwin_logs soctwin_sim)

soctwin_library(fit fit)
target_link_libraries(soctwin_fit PUBLIC soctwin_compare PRIVATE Eigen3::Eigen Boost::boost)
soctwin_companion(ceres fit/solver/ceres.cpp Ceres::ceres)
add_dependencies(soctwin_fit soctwin-ceres)

soctwin_library(validate validate)
target_link_libraries(soctwin_validate PUBLIC soctwin_fit)

soctwin_library(studies studies studies/fitting studies/refit
  studies/odroid studies/optic studies/powmon studies/prakash studies/rucl studies/stressberry
  studies/ufpel studies/clocks studies/networks studies/scheduler studies/servers studies/zhang)
target_link_libraries(soctwin_studies PUBLIC soctwin_validate soctwin_analytic)
