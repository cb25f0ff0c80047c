#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace kriglet {

// The codes of KrigletError that the core raises.
namespace code {
inline constexpr const char* kInvalidInput = "invalid-input";
inline constexpr const char* kInvalidOption = "invalid-option";
inline constexpr const char* kInvalidParameter = "invalid-parameter";
inline constexpr const char* kInsufficientData = "insufficient-data";
inline constexpr const char* kNumericalFailure = "numerical-failure";
inline constexpr const char* kLimitExceeded = "limit-exceeded";
}  // namespace code

struct Error : std::runtime_error {
  Error(const char* code, const std::string& message) : std::runtime_error(message), code(code) {}
  const char* code;
};

struct Warning {
  std::string code;
  std::string message;
};
using Warnings = std::vector<Warning>;

// As printf.
[[gnu::format(printf, 1, 2)]] std::string text(const char* format, ...);
[[noreturn, gnu::format(printf, 2, 3)]] void fail(const char* code, const char* format, ...);

// Refuses a job that needs more memory than the module may use, before any is allocated.
void requireMemory(double bytes, const std::string& job, const char* alternative);

}  // namespace kriglet
