#include "prediction/weights.hpp"

#include "linalg/small.hpp"

namespace kriglet {
namespace {

// Rows that were averaged share their weight.
Vector sharedAmongCallerRows(const Data& data, const Vector& weights) {
  Vector members = Vector::Zero(data.size());
  for (const int row : data.rowOf) {
    if (row >= 0) members[row] += 1;
  }
  return entriesOf(weights.cwiseQuotient(members), data.rowOf);
}

}  // namespace

Vector krigingWeights(Posterior& posterior, const Targets& target, const Indices& rows) {
  const Data& data = *posterior.problem.data;
  const Index terms = data.trend.size();
  if (target.size() == 0 || std::ssize(rows) < terms) return Vector::Constant(std::ssize(data.rowOf), kNaN);
  const Points points = rowsOf(data.points, rows);
  Panels cross;
  target.fillCross(*posterior.kernel, 0, 1, points, cross);
  const Matrix columns = sideBySide(cross.transposed(), rowsOf(data.basis, rows));
  const bool isFactored = std::ssize(rows) == data.size() && posterior.problem.spec.inference == Inference::exact;
  const Conditioner system =
      isFactored ? Conditioner(*posterior.kernel, points, posterior.solution().factor, columns)
                 : Conditioner(*posterior.kernel, points, entriesOf(posterior.working().noise, rows), columns);
  const Matrix solved = system.solved.transposed();

  // The least-squares coefficients of k on X are Cov(β) XᵀC⁻¹k.
  const Gls gls(crossProduct(columns, solved), terms, posterior.working().ridge);
  Vector mixture = gls.residualWeights(columns.cols());
  mixture.tail(terms) += times(gls.root, crossProduct(gls.root, target.basis.transpose()));
  const Vector own = times(solved, mixture);
  Vector weights = Vector::Zero(data.size());
  for (Index i = 0; i < own.size(); ++i) weights[rows[i]] = own[i];
  return sharedAmongCallerRows(data, weights);
}

Vector kernelWeights(Posterior& posterior) {
  const auto& factor = posterior.solution().factor;
  const Matrix solved = factor ? factor->solve(posterior.columns().col(0)) : posterior.smoother().precision().solved;
  return sharedAmongCallerRows(*posterior.problem.data, solved.col(0));
}

}  // namespace kriglet
