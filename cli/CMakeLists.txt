add_library(soctwin_cli STATIC program.cpp)
target_link_libraries(soctwin_cli PUBLIC soctwin_workloads nlohmann_json::nlohmann_json)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(soctwin main.cpp ${commands})
target_link_libraries(soctwin PRIVATE soctwin_cli soctwin_logs)
