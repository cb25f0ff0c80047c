#include "checking/folds.hpp"

#include <map>

#include "core/random.hpp"

namespace kriglet {
namespace {

// Rows with equal keys share a fold.
Indices foldsByKey(const Matrix& keys) {
  std::map<std::vector<double>, int> numbers;
  Indices folds(keys.rows());
  for (Index i = 0; i < keys.rows(); ++i) {
    const std::vector<double> key(keys.row(i).begin(), keys.row(i).end());
    folds[i] = numbers.try_emplace(key, int(numbers.size())).first->second;
  }
  if (numbers.size() < 2)
    fail(code::kInvalidOption, "folds puts every row in one fold, which leaves none to learn from.");
  return folds;
}

}  // namespace

Indices randomFolds(const Data& data, Index count, std::uint64_t seed) {
  if (count > data.size()) {
    fail(code::kInvalidOption, "folds is %d, but the model has only %d rows.", int(count), int(data.size()));
  }
  Indices folds = Random(seed).permutation(data.size());
  for (int& fold : folds) fold %= int(count);
  return folds;
}

Indices labelledFolds(const Data& data, const Vector& labels) {
  Vector keys(data.size());
  for (Index i = labels.size() - 1; i >= 0; --i) {
    if (data.rowOf[i] < 0) continue;
    if (std::isnan(labels[i]))
      fail(code::kInvalidInput, "folds[%d] is missing. Give every row of the model a fold.", int(i));
    keys[data.rowOf[i]] = labels[i];
  }
  return foldsByKey(keys);
}

Indices spatialFolds(const Data& data, double side) {
  Matrix cells = data.points;
  for (Index d = 0; d < cells.cols(); ++d)
    cells.col(d) = ((cells.col(d).array() - cells.col(d).minCoeff()) / side).floor();
  return foldsByKey(cells);
}

}  // namespace kriglet
