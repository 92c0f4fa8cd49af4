# The interposer needs this one alone.
soctwin_apart(description/kernel_source.cpp)
if(SOCTWIN_BRIDGE_ONLY)
  soctwin_library(workloads description coherence polybench networks/bridge)
  target_link_libraries(soctwin_workloads PUBLIC soctwin_common)
  return()
endif()

soctwin_library(workloads description coherence polybench networks)
target_link_libraries(soctwin_workloads PUBLIC soctwin_common ${CMAKE_DL_LIBS})

# It is loaded only when a workload is a network.
find_library(SOCTWIN_ONNX onnx_proto)
find_library(SOCTWIN_PROTOBUF protobuf)
if(SOCTWIN_ONNX AND SOCTWIN_PROTOBUF)
  soctwin_companion(onnx networks/onnx/read_onnx.cpp ${SOCTWIN_ONNX} ${SOCTWIN_PROTOBUF})
  target_compile_definitions(soctwin-onnx PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)
  add_dependencies(soctwin_workloads soctwin-onnx)
endif()

soctwin_library(graph graph)
target_link_libraries(soctwin_graph PUBLIC soctwin_workloads PRIVATE Boost::boost)
soctwin_library(profiler profiler)
target_link_libraries(soctwin_profiler PUBLIC soctwin_workloads)
add_subdirectory(profiler/oclgrind)
