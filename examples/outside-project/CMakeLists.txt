# A project of its own: cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_SOCTWIN_IS_INSTALLED
cmake_minimum_required(VERSION 3.16)
project(hold_cool CXX)

find_package(soctwin 0.2 REQUIRED)
add_executable(hold_cool hold_cool.cpp)
target_link_libraries(hold_cool PRIVATE soctwin::soctwin)
