# Defines the target gevcore::gevcore for the copy of libgevcore that is inside the Python package.

if(NOT TARGET gevcore::gevcore)
  get_filename_component(_gevcore "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(gevcore::gevcore SHARED IMPORTED)
  set_target_properties(gevcore::gevcore PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_gevcore}/include")
  if(WIN32)
    set_target_properties(gevcore::gevcore PROPERTIES
      IMPORTED_LOCATION "${_gevcore}/lib/gevcore.dll"
      IMPORTED_IMPLIB "${_gevcore}/lib/gevcore.lib")
  else()
    set_target_properties(gevcore::gevcore PROPERTIES
      IMPORTED_LOCATION "${_gevcore}/lib/libgevcore${CMAKE_SHARED_LIBRARY_SUFFIX}")
  endif()
  unset(_gevcore)
endif()
