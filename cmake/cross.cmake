# What the toolchain files of './run cross' share.
# A build needs the folder sysroot/ in its build folder, which scripts/cross-sysroot.sh makes.
set(CMAKE_SYSTEM_NAME Linux)
# The board then needs only its C library.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -s")
set(CMAKE_MODULE_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT} -Wl,--exclude-libs,ALL")

set(SOCTWIN_BRIDGE_ONLY ON CACHE BOOL "")
set(SOCTWIN_STATIC_BRIDGE ON CACHE BOOL "")
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/sysroot)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
