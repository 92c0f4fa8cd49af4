soctwin_library(logs logs)
target_link_libraries(soctwin_logs PUBLIC soctwin_store PRIVATE PkgConfig::Nettle Eigen3::Eigen)

soctwin_library(fit fit)
target_link_libraries(soctwin_fit PUBLIC soctwin_logs soctwin_sim PRIVATE Eigen3::Eigen Ceres::ceres)
