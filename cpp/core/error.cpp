#include "core/error.hpp"

#include <array>
#include <cstdarg>
#include <cstdio>

namespace kriglet {
namespace {

// The module can grow to 2 GB; the rest is for inputs and the cache.
constexpr double kJobBytes = 1.5e9;

std::string formatted(const char* format, va_list arguments) {
  std::array<char, 1024> buffer{};
  std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
  return buffer.data();
}

}  // namespace

std::string text(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::string result = formatted(format, arguments);
  va_end(arguments);
  return result;
}

void fail(const char* code, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const std::string message = formatted(format, arguments);
  va_end(arguments);
  throw Error(code, message);
}

void requireMemory(double bytes, const std::string& job, const char* alternative) {
  if (bytes <= kJobBytes) return;
  fail(code::kLimitExceeded, "%s needs %.1f GB of memory, and the limit is %.1f GB. %s", job.c_str(), bytes / 1e9,
       kJobBytes / 1e9, alternative);
}

}  // namespace kriglet
