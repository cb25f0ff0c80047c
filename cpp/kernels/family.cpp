#include "kernels/family.hpp"

#include <algorithm>

namespace kriglet {
namespace {

std::vector<const Family*>& registry() {
  static std::vector<const Family*> all;
  return all;
}

}  // namespace

Registration::Registration(const Family& family) : family_(family) { registry().push_back(&family_); }

std::span<const Family* const> families() { return registry(); }

const Family* findFamily(std::string_view name) {
  const auto found = std::ranges::find(families(), name, &Family::name);
  return found == families().end() ? nullptr : *found;
}

}  // namespace kriglet
