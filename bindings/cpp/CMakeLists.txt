# A C++ project that finds an installed Reducta with CMake:
#   cmake -B build -DCMAKE_PREFIX_PATH=/where/it/is && cmake --build build

cmake_minimum_required(VERSION 3.16)
project(reducts CXX)

find_package(reducta 0.1 REQUIRED)

add_executable(reducts reducts.cpp)
target_link_libraries(reducts PRIVATE reducta::reducta)

add_executable(reducts-static reducts.cpp)
target_link_libraries(reducts-static PRIVATE reducta::static)
