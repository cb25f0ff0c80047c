#include "bindings/values.hpp"

#include <unordered_map>

namespace kriglet {
namespace {

// Making a JavaScript string costs more than reading a field, so each key is made once.
const val& interned(const char* literal) {
  static std::unordered_map<const char*, val> keys;
  return keys.try_emplace(literal, literal).first->second;
}

int lengthOf(const val& array) { return array.isUndefined() ? 0 : fieldOf(array, "length").as<int>(); }

void copyInto(double* to, const val& array, Index count) {
  if (count > 0) val(emscripten::typed_memory_view(count, to)).call<void>("set", array);
}

}  // namespace

val fieldOf(const val& object, const char* key) { return object[interned(key)]; }

double numberOf(const val& object, const char* key, double fallback) {
  const val field = fieldOf(object, key);
  return field.isUndefined() ? fallback : field.as<double>();
}

int placeOf(const val& object, const char* key) { return int(numberOf(object, key, -1)); }

std::string stringOf(const val& object, const char* key) {
  const val field = fieldOf(object, key);
  return field.isUndefined() ? "" : field.as<std::string>();
}

bool flagOf(const val& object, const char* key) { return fieldOf(object, key).isTrue(); }

Vector vectorOf(const val& object, const char* key) {
  const val array = fieldOf(object, key);
  Vector vector(lengthOf(array));
  copyInto(vector.data(), array, vector.size());
  return vector;
}

Matrix matrixOf(const val& object, const char* key) {
  const std::vector<val> columns = listOf(object, key);
  Matrix matrix(columns.empty() ? 0 : lengthOf(columns[0]), std::ssize(columns));
  for (Index j = 0; j < matrix.cols(); ++j) copyInto(matrix.col(j).data(), columns[j], matrix.rows());
  return matrix;
}

std::vector<val> listOf(const val& object, const char* key) {
  const val array = fieldOf(object, key);
  std::vector<val> list(lengthOf(array));
  for (int i = 0; i < std::ssize(list); ++i) list[i] = array[i];
  return list;
}

val toArray(const double* values, Index count) {
  return val(emscripten::typed_memory_view(count, values)).call<val>("slice");
}

val toArray(const Vector& values) { return toArray(values.data(), values.size()); }

val toArray(const Indices& values) {
  return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
}

val toArray(const Warnings& warnings) {
  val array = val::array();
  for (int i = 0; const auto& [code, message] : warnings)
    array.set(i++, objectOf({{"code", val(code)}, {"message", val(message)}}));
  return array;
}

val toArrays(const Matrix& columns) {
  val arrays = val::array();
  for (int j = 0; j < columns.cols(); ++j) arrays.set(j, toArray(columns.col(j).data(), columns.rows()));
  return arrays;
}

val objectOf(std::initializer_list<std::pair<const char*, val>> fields) {
  val object = val::object();
  for (const auto& [key, value] : fields) object.set(interned(key), value);
  return object;
}

}  // namespace kriglet
