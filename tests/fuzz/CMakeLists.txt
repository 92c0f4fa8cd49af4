add_executable(fuzz entry.cpp parsers.cpp bridge_targets.cpp model_targets.cpp table_targets.cpp)
target_link_libraries(fuzz PRIVATE soctwin_logs soctwin_explore soctwin_devicetree soctwin_bridge)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=dlopen,--wrap=posix_spawnp)
