// Reads what the library asks of the core.
#pragma once

#include "bindings/values.hpp"
#include "inference/problem.hpp"
#include "prediction/window.hpp"

namespace kriglet {

CovarianceSpec readCovariance(const val& spec);
ModelSpec readModel(const val& spec);
std::shared_ptr<const Data> readData(const val& spec, Merging merging);
TargetInput readTargets(const val& targets);
std::optional<WindowOptions> readWindow(const val& options);

}  // namespace kriglet
