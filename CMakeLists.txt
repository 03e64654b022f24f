# Builds and installs the C library alone. The Python package is built by setup.py.
# Python, Cython and setuptools are needed to build the library, but not to use it.

cmake_minimum_required(VERSION 3.18)
file(STRINGS gevcore/__init__.py version REGEX "^__version__")
string(REGEX MATCH "[0-9.]*[0-9]" version "${version}")
project(gevcore VERSION ${version} LANGUAGES C CXX)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)

# src_cython/build_core.py writes the C++, and a file that sets `units` and the flags for each.
set(translation "${PROJECT_BINARY_DIR}/cython")
set(processors ${CMAKE_OSX_ARCHITECTURES})
if(NOT processors)
  set(processors ${CMAKE_SYSTEM_PROCESSOR})
endif()
string(REPLACE ";" " " processors "${processors}")
execute_process(
  COMMAND "${CMAKE_COMMAND}" -E env "GEVCORE_TARGET=${processors}"
    "${Python_EXECUTABLE}" -B src_cython/build_core.py "${translation}"
    "${CMAKE_CXX_COMPILER_ID}" "${CMAKE_CXX_COMPILER_VERSION}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "gevcore's sources could not be translated; the reason is above. The Python "
    "${Python_EXECUTABLE} needs Cython and setuptools, and -DPython_EXECUTABLE names another.")
endif()
include("${translation}/units.cmake")
file(GLOB_RECURSE sources src_cython/*.pyx src_cython/*.px[di] src_cython/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

# The library is always shared, because it chooses its build as it is loaded. It is linked as C,
# because it uses nothing of the C++ library.
add_library(gevcore SHARED ${units})
add_library(gevcore::gevcore ALIAS gevcore)
set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")
set_target_properties(gevcore PROPERTIES
  LINKER_LANGUAGE C
  PUBLIC_HEADER "${PROJECT_SOURCE_DIR}/gevcore/include/libgevcore.h")
target_include_directories(gevcore
  PRIVATE src_cython
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/gevcore/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_options(gevcore PRIVATE ${link_flags})
target_link_libraries(gevcore PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/gevcore")
write_basic_package_version_file(gevcoreConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS gevcore EXPORT gevcore)
install(EXPORT gevcore NAMESPACE gevcore:: FILE gevcoreConfig.cmake DESTINATION "${package}")
install(FILES "${PROJECT_BINARY_DIR}/gevcoreConfigVersion.cmake" DESTINATION "${package}")
