# These files define all that some of the bridge's own do, so the linker never takes those from its library.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(soctwin-bridge-stand-in ${sources})
set_target_properties(soctwin-bridge-stand-in PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(soctwin-bridge-stand-in PRIVATE soctwin_bridge_commands soctwin_systemc)
