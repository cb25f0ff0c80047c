// Factorisations of the models that were used last. A miss costs time, and changes no result.
#pragma once

#include "bindings/specs.hpp"
#include "estimation/uncertainty.hpp"

namespace kriglet {

struct Cached {
  Cached(std::string key, std::string dataKey, Problem problem, Vector values, std::optional<Solution> solution)
      : key(std::move(key)),
        dataKey(std::move(dataKey)),
        posterior(std::move(problem), std::move(values), std::move(solution)) {}

  Window& window() { return window_ ? *window_ : window_.emplace(posterior); }
  const Ensemble& ensemble(const val& spec);

  std::string key, dataKey;
  Posterior posterior;

 private:
  std::optional<Window> window_;
  std::string ensembleKey_;
  Ensemble ensemble_;
};

// Shares the data with a cached model, if one has it.
Problem problemOf(const val& spec);

// The model at its parameters' present values. The reference lasts until the next call of either.
Cached& cachedModel(const val& spec);
void remember(const val& spec, Problem problem, Vector values, std::optional<Solution> solution);

// What is kept between the runs of a fit that is spread over workers, until any other model is built.
struct SharedFit {
  std::string key;
  std::shared_ptr<const Data> data;
  Sharing sharing;
};
SharedFit& sharedFit(const val& spec);

void clearCache();

}  // namespace kriglet
