#pragma once

#include <emscripten/bind.h>

#include "bindings/cache.hpp"

namespace kriglet {

// Every function takes one object and returns one. No exception leaves the module: it comes back as `{ error }`.
template <val (*Function)(const val&)>
val guarded(const val& request) {
  const auto failure = [](const char* code, const std::string& message) {
    return objectOf({{"error", objectOf({{"code", val(code)}, {"message", val(message)}})}});
  };
  try {
    return Function(request);
  } catch (const Error& error) {
    return failure(error.code, error.what());
  } catch (const std::bad_alloc&) {
    clearCache();
    return failure(code::kLimitExceeded, "There is not enough memory for this. Use fewer points, targets or draws.");
  } catch (const std::exception& error) {
    return failure(code::kNumericalFailure, error.what());
  }
}

}  // namespace kriglet
