#include "estimation/fit.hpp"

#include <algorithm>

#include "core/progress.hpp"
#include "estimation/stages.hpp"
#include "inference/vecchia.hpp"

namespace kriglet {
namespace {

// An axis is the same after half a turn.
void foldAngles(const Space& space, Vector& values) {
  for (const KernelSpec* leaf : space.spec.kernel.leaves()) {
    if (leaf->angle == kAbsent) continue;
    const double folded = values[leaf->angle] - 180 * std::floor(values[leaf->angle] / 180);
    const Parameter& angle = space.spec.parameters[leaf->angle];
    if (angle.estimated && !angle.isOnBound(folded)) values[leaf->angle] = folded;
  }
}

void estimate(const Problem& problem, Evidence& evidence, Fit& result) {
  const auto warn = [&](const char* code, const std::string& message) { result.warnings.push_back({code, message}); };
  const Space space = spaceOf(problem);
  result.parameters = space.spec.parameters;
  const Index spare = problem.data->size() - problem.data->trend.size();
  if (spare < std::ssize(space.free) + 2) {
    warn("few-points", text("Too few points (%d) to estimate %d covariance parameters, so the uncertainty is not to be "
                            "trusted. Fix them, or add data.",
                            int(problem.data->size()), int(space.free.size())));
  }
  if (space.magnitudes.isDegenerate) {
    result.optimum.values = space.typical;
    if (spare > 0) {
      warn("constant-data", "The values are all equal, or lie exactly on the mean, so no covariance can be estimated.");
    }
    return;
  }
  result.optimum = maximiseLikelihood(problem, space, evidence, result.warnings);
  foldAngles(space, result.optimum.values);
  space.warnOfBounds(result.optimum.values, result.warnings);
  if (!result.optimum.converged) {
    warn("not-converged",
         "The likelihood's maximum was not reached. Try a simpler kernel, or fix or bound a parameter.");
  }
}

// Thirty neighbours screen off the rest poorly if the kernel is smooth, and then half as many are clearly worse.
// Such a model gets as many as cost no more than 27,000 points do at thirty.
int neighborsNeeded(const Problem& problem, const Evidence& evidence, const Fit& found) {
  const auto* vecchia = dynamic_cast<const VecchiaEvidence*>(&evidence);
  const auto size = double(problem.data->size());
  const int affordable = int(padded(Index(5000 / std::sqrt(size)))) - 1, present = problem.spec.neighbors;
  if (vecchia == nullptr || affordable < present + 5) return present;
  VecchiaEvidence halved(problem, vecchia->sets(), {.neighbors = present / 2});
  const double loss = found.solution->logLikelihood - halved.evaluate(found.optimum.values, {}, {}).objective;
  return loss > 0.004 * size ? affordable : present;
}

// Whether an estimated variance has grown large to put every presence on one side of 0, and every absence on the other.
bool separates(const Problem& problem, const Fit& found) {
  if (problem.spec.likelihood.link.empty()) return false;
  const Data& data = *problem.data;
  const auto isLarge = [&](const KernelSpec* leaf) {
    return problem.spec.parameters[leaf->variance].estimated && found.optimum.values[leaf->variance] > 10;
  };
  const Vector& mode = found.solution->mode;
  for (Index i = 0; i < data.size(); ++i) {
    if (data.y[i] != (mode[i] > 0 ? data.sizes[i] : 0)) return false;
  }
  return std::ranges::any_of(problem.spec.kernel.leaves(), isLarge);
}

}  // namespace

Fit fit(Problem& problem, bool solves) {
  ModelSpec& spec = problem.spec;
  Fit result{spec.parameters, {valuesOf(spec.parameters), kNaN, true, 0, {}}, {}, problem.data->warnings};
  const bool estimates = !estimatedOf(spec.parameters).empty();
  const auto evidence = solves || estimates ? makeEvidence(problem) : nullptr;
  if (estimates) estimate(problem, *evidence, result);
  if (!solves) return result;
  result.solution = evidence->solve(result.optimum.values);
  ++result.optimum.evaluations;

  if (std::exchange(spec.mayWiden, false)) {
    const int needed = neighborsNeeded(problem, *evidence, result);
    if (std::exchange(spec.neighbors, needed) != needed) return fit(problem);
  }
  if (separates(problem, result)) {
    result.warnings.push_back({"separation",
                               "The classes separate perfectly, so the data hardly limits the latent "
                               "variance. Fix or bound kernel.variance if you know more."});
    // Laplace's mode then lies far short of the posterior mean, and the probabilities would be near ½.
    if (spec.mayCorrect) spec.corrected = true, result.solution = evidence->solve(result.optimum.values);
  }
  warnOfJitter(result.solution->jitter, result.warnings);
  std::ranges::copy(result.solution->warnings, std::back_inserter(result.warnings));
  reportProgress("fit", 1);
  return result;
}

}  // namespace kriglet
