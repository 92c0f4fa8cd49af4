soctwin_library(sim . runtime)
target_link_libraries(soctwin_sim PUBLIC soctwin_modules soctwin_workloads)
