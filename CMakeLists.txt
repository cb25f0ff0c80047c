# With emcmake this builds the module, core.js. Natively it builds the C++ tests, with sanitizers.
cmake_minimum_required(VERSION 3.25)
project(kriglet CXX)

set(KRIGLET_INCLUDE "" CACHE PATH "The folder that holds eigen3/ and boost/")
option(KRIGLET_ASSERTIONS "Check indices and assertions in the module" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include_directories(cpp)
include_directories(SYSTEM ${KRIGLET_INCLUDE}/eigen3 ${KRIGLET_INCLUDE})
add_compile_definitions(EIGEN_DONT_VECTORIZE EIGEN_NO_IO BOOST_MATH_STANDALONE BOOST_MATH_PROMOTE_DOUBLE_POLICY=false)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-math-errno)

# Compiles a folder as one unit, so that Eigen is parsed once for it.
function(add_folder target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  string(MAKE_C_IDENTIFIER ${folder} group)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions -Wno-version-check)
  if(KRIGLET_ASSERTIONS)
    add_compile_definitions(_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE)
    add_link_options(-sSTACK_OVERFLOW_CHECK=2 --profiling-funcs)
  else()
    add_compile_definitions(NDEBUG)
  endif()
endif()

# The loops that take the time are compiled for speed, and the rest, the less it runs, the more for size.
add_library(hot OBJECT)
add_library(warm OBJECT)
add_library(cold OBJECT)
set(objects $<TARGET_OBJECTS:hot> $<TARGET_OBJECTS:warm> $<TARGET_OBJECTS:cold>)
foreach(folder linalg spatial kernels variogram)
  add_folder(hot cpp/${folder})
endforeach()
foreach(folder core likelihoods inference prediction)
  add_folder(warm cpp/${folder})
endforeach()
foreach(folder estimation checking simulation)
  add_folder(cold cpp/${folder})
endforeach()

if(EMSCRIPTEN)
  add_executable(core ${objects})
  add_folder(core cpp/bindings)
  target_compile_options(hot PRIVATE -O3)
  target_compile_options(warm PRIVATE -Os)
  target_compile_options(cold PRIVATE -Oz)
  target_compile_options(core PRIVATE -Oz)
  # One file that no bundler can lose, with no eval. Eigen overflows the default stack.
  target_link_options(core PRIVATE -O3 -msimd128 -fwasm-exceptions -Wno-version-check -lembind
    -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sEMBIND_AOT -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB -sINCOMING_MODULE_JS_API=printErr)

  # Linked without inlining: code that ends up inside main() would never leave the engine's baseline compiler.
  add_executable(dense EXCLUDE_FROM_ALL tests/bench/dense.cpp ${objects})
  target_compile_options(dense PRIVATE -O3)
  target_link_options(dense PRIVATE -O1 -msimd128 -fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH
    -sEXPORT_ES6 -sMODULARIZE)
else()
  find_package(GTest REQUIRED HINTS ${KRIGLET_INCLUDE}/..)
  add_executable(kriglet_tests ${objects})
  file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_SOURCE_DIR} tests/cpp/*)
  foreach(folder ${folders})
    add_folder(kriglet_tests ${folder})
  endforeach()
  target_include_directories(kriglet_tests PRIVATE tests/cpp)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  foreach(target hot warm cold)
    target_compile_options(${target} PRIVATE -O1 ${sanitizers})
  endforeach()
  target_compile_options(kriglet_tests PRIVATE ${sanitizers})
  target_link_options(kriglet_tests PRIVATE ${sanitizers})
  target_link_libraries(kriglet_tests GTest::gtest_main)
endif()
