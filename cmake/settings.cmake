set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Fused multiply-adds would make results differ between processors.
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -ffp-contract=off)
# GCC takes the parts of a unity file for headers, in which a file-local type would be a fault.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
if(SOCTWIN_WERROR)
  add_compile_options(-Werror)
endif()
if(SOCTWIN_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SOCTWIN_FUZZ)
  add_compile_options(-O1 -g1 -w -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
# The libraries also go into the interposer, Python's module and users' shared objects.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)
add_link_options(LINKER:--as-needed)
include_directories(${PROJECT_SOURCE_DIR})

# soctwin_sources(TARGET folder...) adds the .cpp files directly in those folders. Each folder is compiled as one unity
# file, which takes a third of the time, so file-local names must not clash within a folder.
function(soctwin_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SOCTWIN_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(TRANSFORM sources REPLACE "/[.]/" "/")
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    target_sources(${target} PRIVATE ${sources})
  endforeach()
endfunction()

# soctwin_apart(file...) compiles each file by itself, so that a program can link it without the rest of its folder.
function(soctwin_apart)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# soctwin_library(NAME folder...) makes soctwin_NAME from those folders.
function(soctwin_library name)
  add_library(soctwin_${name} STATIC)
  soctwin_sources(soctwin_${name} ${ARGN})
endfunction()

# soctwin_companion(NAME FILE library...) makes libsoctwin-NAME.so, which the programs load only when they need it.
function(soctwin_companion name file)
  add_library(soctwin-${name} MODULE ${file})
  target_link_libraries(soctwin-${name} PRIVATE ${ARGN})
  target_link_options(soctwin-${name} PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(soctwin-${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

# soctwin_embed(LIBRARY HEADER FUNCTION file...) defines a function of that header, which returns the files' bytes.
function(soctwin_embed library header name)
  string(REPLACE ";" "|" inputs "${ARGN}")
  string(MAKE_C_IDENTIFIER ${name} stem)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(OUTPUT ${stem}.cpp DEPENDS ${ARGN} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DHEADER=${header} -DNAME=${name} -DOUTPUT=${stem}.cpp -DINPUTS=${inputs} -P ${script})
  target_sources(soctwin_${library} PRIVATE ${stem}.cpp)
endfunction()
