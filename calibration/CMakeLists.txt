soctwin_library(logs logs)
target_link_libraries(soctwin_logs PUBLIC soctwin_store PRIVATE PkgConfig::Nettle Eigen3::Eigen)
