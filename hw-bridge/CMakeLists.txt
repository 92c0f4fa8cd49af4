find_package(Threads REQUIRED)
find_path(OPENCL_HEADERS CL/cl.h REQUIRED)
add_library(soctwin_opencl_headers INTERFACE)
target_include_directories(soctwin_opencl_headers SYSTEM INTERFACE ${OPENCL_HEADERS})
# With this, a call that is newer than OpenCL 1.1 does not compile.
target_compile_definitions(soctwin_opencl_headers INTERFACE CL_TARGET_OPENCL_VERSION=110)

# Only the bridge needs these, so they may be installed after the build is configured.
set(GRAPHICS_HEADERS ${OPENCL_HEADERS} CACHE PATH "The folder that holds EGL/, GLES2/, GLES3/ and vulkan/")
set(GL_REGISTRY /usr/share/khronos-api/gl.xml CACHE FILEPATH "Khronos's registry of OpenGL")
set(VULKAN_REGISTRY /usr/share/vulkan/registry/vk.xml CACHE FILEPATH "Khronos's registry of Vulkan")
find_program(SOCTWIN_PYTHON python3 HINTS /usr/bin REQUIRED)
add_library(soctwin_graphics_headers INTERFACE)
target_include_directories(soctwin_graphics_headers SYSTEM INTERFACE ${GRAPHICS_HEADERS})
target_compile_definitions(soctwin_graphics_headers INTERFACE EGL_NO_X11)

file(READ probes/known_boards.yaml known_boards)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS probes/known_boards.yaml)
configure_file(probes/known_boards.cpp.in known_boards.cpp @ONLY)

soctwin_library(bridge system opencl probes control session campaign describe live planner record threads)
# The static bridge and the tests' stand-in replace these.
soctwin_apart(campaign/native_loads.cpp system/affinity.cpp system/attributes.cpp system/clock.cpp
  system/pinned_thread.cpp system/shared_library.cpp system/ticker.cpp)
set_source_files_properties(campaign/rig_fingerprint.cpp PROPERTIES COMPILE_DEFINITIONS SOCTWIN_VERSION="${PROJECT_VERSION}")
target_sources(soctwin_bridge PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/known_boards.cpp)
target_link_libraries(soctwin_bridge PUBLIC soctwin_workloads soctwin_opencl_headers Threads::Threads ${CMAKE_DL_LIBS}
  PRIVATE soctwin_graphics_headers)

add_library(soctwin_bridge_commands OBJECT)
soctwin_sources(soctwin_bridge_commands commands)
target_link_libraries(soctwin_bridge_commands PUBLIC soctwin_bridge soctwin_console)

add_executable(soctwin-bridge)
target_link_libraries(soctwin-bridge PRIVATE soctwin_bridge_commands)

# It stands in for newer calls too, and finds the real ones at run time.
add_custom_command(OUTPUT gl_functions.inc vulkan_functions.inc
  COMMAND ${SOCTWIN_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/interposer/graphics/generate.py
    ${GL_REGISTRY} ${VULKAN_REGISTRY} ${GRAPHICS_HEADERS} ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS interposer/graphics/generate.py ${GL_REGISTRY} ${VULKAN_REGISTRY})
add_custom_target(graphics_functions DEPENDS gl_functions.inc vulkan_functions.inc)
add_library(soctwin-interposer MODULE system/clock.cpp)
soctwin_sources(soctwin-interposer interposer interposer/graphics)
# Its wrappers mirror those of OpenGL, name for name.
soctwin_apart(interposer/graphics/vulkan_layer.cpp)
add_dependencies(soctwin-interposer graphics_functions)
# dlsym finds its caller by the return address, so ours must pass the call on with a jump.
set_source_files_properties(interposer/symbols.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
set_target_properties(soctwin-interposer PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} CXX_VISIBILITY_PRESET hidden)
target_include_directories(soctwin-interposer SYSTEM PRIVATE ${OPENCL_HEADERS} ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(soctwin-interposer PRIVATE
  CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)
target_link_libraries(soctwin-interposer PRIVATE soctwin_workloads soctwin_graphics_headers Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(soctwin-interposer PRIVATE LINKER:--exclude-libs,ALL)
add_dependencies(soctwin-bridge soctwin-interposer)

# For users' programs, which bring their own OpenCL library.
add_library(soctwin_split STATIC split-enqueue/soctwin_split.c)
target_include_directories(soctwin_split PUBLIC split-enqueue)
target_link_libraries(soctwin_split PRIVATE soctwin_opencl_headers)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^armv7")
  # The compiler uses NEON for floats only when told that it may flush denormals.
  set_source_files_properties(campaign/native_loads.cpp PROPERTIES COMPILE_OPTIONS "-mfpu=neon;-funsafe-math-optimizations")
endif()

if(SOCTWIN_STATIC_BRIDGE)
  # This copy of the file takes the place of the library's.
  add_executable(soctwin-bridge-static system/shared_library.cpp)
  target_compile_definitions(soctwin-bridge-static PRIVATE SOCTWIN_STATIC_BRIDGE)
  target_link_libraries(soctwin-bridge-static PRIVATE soctwin_bridge_commands)
  target_link_options(soctwin-bridge-static PRIVATE -static)
endif()
