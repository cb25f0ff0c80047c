// Between JavaScript's values and the core's. The shapes are those of web/lib/core.d.ts, and are checked there.
#pragma once

#include <emscripten/val.h>

#include "core/error.hpp"
#include "core/types.hpp"

namespace kriglet {

using emscripten::val;

// A field of an object, by a key that is a literal. One that is undefined gives the fallback, or an empty array.
val fieldOf(const val& object, const char* key);
double numberOf(const val& object, const char* key, double fallback = kNaN);
int placeOf(const val& object, const char* key);
std::string stringOf(const val& object, const char* key);
bool flagOf(const val& object, const char* key);
Vector vectorOf(const val& object, const char* key);
Matrix matrixOf(const val& object, const char* key);  // an array of columns
std::vector<val> listOf(const val& object, const char* key);

// Copies that the caller owns.
val toArray(const double* values, Index count);
val toArray(const Vector& values);
val toArray(const Indices& values);
val toArray(const Warnings& warnings);
val toArrays(const Matrix& columns);

val objectOf(std::initializer_list<std::pair<const char*, val>> fields);

}  // namespace kriglet
