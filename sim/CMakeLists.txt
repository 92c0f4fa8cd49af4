soctwin_library(sim engine runtime scenario)
target_link_libraries(soctwin_sim PUBLIC soctwin_systemc soctwin_graph PRIVATE ${CMAKE_DL_LIBS} nlohmann_json::nlohmann_json)
soctwin_embed(sim sim/scenario/python_link.hpp policy_host_source ${CMAKE_CURRENT_SOURCE_DIR}/scenario/policy_host.py)

soctwin_library(uncertainty uncertainty)
target_link_libraries(soctwin_uncertainty PUBLIC soctwin_sim Boost::boost)

soctwin_library(explore cache_replay optimize sweep)
target_link_libraries(soctwin_explore PUBLIC soctwin_uncertainty Boost::boost PRIVATE ${CMAKE_DL_LIBS})

soctwin_library(analytic analytic)
target_link_libraries(soctwin_analytic PUBLIC soctwin_explore PRIVATE Eigen3::Eigen)

# A plug-in beside the program, loaded only under mpirun. -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON leaves it out.
find_package(MPI COMPONENTS C QUIET)
if(MPI_C_FOUND)
  soctwin_companion(mpi sweep/mpi/plugin.cpp MPI::MPI_C)
  target_compile_definitions(soctwin-mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
