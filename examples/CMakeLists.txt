# They see nothing but the installed header, as a user's would.
foreach(name cool_governor pace_splitter)
  add_library(${name} MODULE plugins/${name}.cpp)
  set_target_properties(${name} PROPERTIES
    PREFIX "" INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/include LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
