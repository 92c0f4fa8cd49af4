add_executable(fuzz entry.cpp parsers.cpp)
target_link_libraries(fuzz PRIVATE soctwin_logs soctwin_models)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
