# A project of its own: cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_SOCTWIN_IS_INSTALLED
cmake_minimum_required(VERSION 3.16)
project(dma_block CXX)

find_package(soctwin 0.2 REQUIRED)

add_executable(dma_block dma_block.cpp)
target_link_libraries(dma_block PRIVATE soctwin::soctwin)
