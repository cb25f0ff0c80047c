#include "bindings/cache.hpp"

#include <algorithm>
#include <list>

namespace kriglet {
namespace {

constexpr double kCacheBytes = 128e6;
constexpr size_t kCacheEntries = 48;

// The last used first.
std::list<Cached> entries;
std::optional<SharedFit> shared;

// The last three are what a fit settles.
std::string keyOf(const val& spec, const Vector& values, bool isExact, bool corrected, int neighbors) {
  return stringOf(spec, "key") +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)) + char(corrected) +
         std::to_string(isExact ? 0 : neighbors);
}

std::string dataKeyOf(const val& spec, const ModelSpec& model) {
  return stringOf(spec, "dataKey") + char(model.merging());
}

// Called before a new model is built, so a large one stays for as long as it is the one in use.
void makeRoom() {
  shared.reset();
  double bytes = 0;
  size_t count = 0;
  entries.remove_if([&](const Cached& entry) {
    bytes += entry.posterior.bytes() + entry.posterior.problem.data->bytes();
    return bytes > kCacheBytes || ++count >= kCacheEntries;
  });
}

}  // namespace

const Ensemble& Cached::ensemble(const val& spec) {
  std::string estimated = stringOf(spec, "estimatedKey");
  if (estimated != ensembleKey_) {
    ensemble_ = ensembleOf({posterior.problem.data, readModel(spec)});
    ensembleKey_ = std::move(estimated);
  }
  return ensemble_;
}

Problem problemOf(const val& spec) {
  ModelSpec model = readModel(spec);
  const auto sharer = std::ranges::find(entries, dataKeyOf(spec, model), &Cached::dataKey);
  auto data = sharer != entries.end() ? sharer->posterior.problem.data : nullptr;
  makeRoom();
  return {data ? std::move(data) : readData(spec, model.merging()), std::move(model)};
}

void remember(const val& spec, Problem problem, Vector values, std::optional<Solution> solution) {
  const std::string key =
      keyOf(spec, values, problem.spec.inference == Inference::exact, problem.spec.corrected, problem.spec.neighbors);
  const std::string dataKey = dataKeyOf(spec, problem.spec);
  shared.reset();
  entries.remove_if([&](const Cached& entry) { return entry.key == key; });
  entries.emplace_front(key, dataKey, std::move(problem), std::move(values), std::move(solution));
}

Cached& cachedModel(const val& spec) {
  Vector values = vectorOf(spec, "values");
  const std::string key = keyOf(spec, values, stringOf(spec, "inference") == "exact", flagOf(spec, "corrected"),
                                placeOf(spec, "neighbors"));
  const auto found = std::ranges::find(entries, key, &Cached::key);
  if (found != entries.end()) {
    entries.splice(entries.begin(), entries, found);
  } else {
    remember(spec, problemOf(spec), std::move(values), std::nullopt);
  }
  return entries.front();
}

SharedFit& sharedFit(const val& spec) {
  const std::string key = stringOf(spec, "key");
  if (!shared || shared->key != key) {
    auto data = problemOf(spec).data;
    shared = {key, std::move(data), {}};
  }
  return *shared;
}

void clearCache() { entries.clear(), shared.reset(); }

}  // namespace kriglet
