# Finds Highway, unless the project that holds Sunder has a target for it already.
if(TARGET hwy AND NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
if(NOT TARGET hwy::hwy)
  find_package(hwy CONFIG ${sunder_required})
endif()
