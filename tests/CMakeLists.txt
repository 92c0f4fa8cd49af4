find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests spend their time in the libraries, so optimising them would only slow the build.
add_compile_options(-O0)

soctwin_library(test_support support)
target_link_libraries(soctwin_test_support PUBLIC soctwin_common GTest::gmock GTest::gtest)
target_compile_definitions(soctwin_test_support PRIVATE
  SOCTWIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SOCTWIN_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_custom_target(core_tests)

# soctwin_tests(FOLDER LABEL library...) makes FOLDER_tests from the *_test.cpp files below FOLDER.
# They are compiled as unity files, so helpers' names must be unique within a folder.
# The label "core" marks those that also run under the sanitizers.
function(soctwin_tests folder label)
  string(MAKE_C_IDENTIFIER ${folder}_tests target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${target} ${sources})
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6 RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE GTest::gtest_main soctwin_test_support ${ARGN})
  gtest_discover_tests(${target} DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${label} TIMEOUT 900)
  if(label STREQUAL "core")
    add_dependencies(core_tests ${target})
  endif()
endfunction()

soctwin_tests(common core)
soctwin_tests(workloads core soctwin_graph soctwin_profiler rapidcheck)
soctwin_tests(platform-models core soctwin_systemc rapidcheck)
soctwin_tests(sim core soctwin_analytic soctwin_api rapidcheck)
soctwin_tests(store host soctwin_store ${HDF5_C_LIBRARIES})
target_include_directories(store_tests SYSTEM PRIVATE ${HDF5_INCLUDE_DIRS})
soctwin_tests(calibration host soctwin_studies)
target_sources(calibration_tests PRIVATE fuzz/parsers.cpp)
soctwin_tests(api host soctwin_api_calibration)
# SystemC's threads switch stacks, which the sanitizers do not follow.
soctwin_tests(systemc host soctwin_api soctwin_sim)
soctwin_tests(cli host nlohmann_json::nlohmann_json)
add_dependencies(cli_tests soctwin simulate cool_governor pace_splitter packing_scheduler)
soctwin_tests(profiler host soctwin_workloads nlohmann_json::nlohmann_json)
add_dependencies(profiler_tests soctwin)

find_package(OpenCL REQUIRED)
add_executable(sample_app hw-bridge/sample_app.c)
target_link_libraries(sample_app PRIVATE soctwin_split soctwin_opencl_headers OpenCL::OpenCL)
set_target_properties(sample_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_executable(varied_app hw-bridge/varied_app.c)
target_compile_definitions(varied_app PRIVATE _GNU_SOURCE)
target_link_libraries(varied_app PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(varied_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_executable(loop_app hw-bridge/loop_app.c)
target_link_libraries(loop_app PRIVATE OpenCL::OpenCL)
set_target_properties(loop_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
find_library(SOCTWIN_CLBLAST clblast REQUIRED)
add_executable(blas_app hw-bridge/others/blas_app.c)
target_link_libraries(blas_app PRIVATE ${SOCTWIN_CLBLAST} OpenCL::OpenCL)
add_library(fake_nvml MODULE hw-bridge/fake_nvml.c)
soctwin_tests(hw-bridge bridge soctwin_bridge rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(hw_bridge_tests PRIVATE
  SOCTWIN_VARIED_APP="$<TARGET_FILE:varied_app>" SOCTWIN_LOOP_APP="$<TARGET_FILE:loop_app>"
  SOCTWIN_SAMPLE_APP="$<TARGET_FILE:sample_app>" SOCTWIN_FAKE_NVML="$<TARGET_FILE:fake_nvml>")
add_dependencies(hw_bridge_tests soctwin soctwin-bridge sample_app varied_app loop_app fake_nvml)
add_subdirectory(stand-in)

find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)
file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(benchmarks ${benchmark_sources})
target_compile_options(benchmarks PRIVATE -O2)
target_link_libraries(benchmarks PRIVATE benchmark::benchmark_main soctwin_bridge soctwin_test_support soctwin_explore soctwin_store soctwin_logs soctwin_api)
add_executable(call_costs benchmarks/native/call_costs.cpp)
target_link_libraries(call_costs PRIVATE OpenCL::OpenCL)
add_executable(scheduler_runs benchmarks/native/scheduler_runs.cpp)
target_compile_options(scheduler_runs PRIVATE -O1)
target_link_libraries(scheduler_runs PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

# Debian's Python, which has the packages that ./run installs.
find_program(SOCTWIN_PYTHON python3 HINTS /usr/bin)
file(GLOB report_tests CONFIGURE_DEPENDS report/*_test.py)
foreach(file ${report_tests})
  string(REGEX REPLACE ".*/(.*)_test.py" "\\1" name ${file})
  add_test(NAME report.${name} COMMAND ${SOCTWIN_PYTHON} -B ${file})
  set_tests_properties(report.${name} PROPERTIES ENVIRONMENT SOCTWIN=$<TARGET_FILE:soctwin> LABELS host)
endforeach()
file(GLOB command_tests CONFIGURE_DEPENDS commands/*_test.py)
foreach(file ${command_tests})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME commands.${name} COMMAND ${SOCTWIN_PYTHON} -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(commands.${name} PROPERTIES LABELS host
    ENVIRONMENT "SOCTWIN_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/package-test.sh ${PROJECT_BINARY_DIR} ${SOCTWIN_PYTHON})
set_tests_properties(package PROPERTIES LABELS host)
