# They see nothing but the installed header, as a user's would.
foreach(name cool_governor pace_splitter packing_scheduler)
  add_library(${name} MODULE plugins/${name}.cpp)
  set_target_properties(${name} PROPERTIES
    PREFIX "" INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/include LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

# The package test builds it as a project of its own. This target puts it under the warnings and the linter.
add_library(dma_block OBJECT EXCLUDE_FROM_ALL dma-block/dma_block.cpp)
set_target_properties(dma_block PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(dma_block PRIVATE PkgConfig::SystemC)
