#include "linalg/chebyshev.hpp"
#include "linalg/resample.hpp"
#include "linalg/small.hpp"
#include "matrices.hpp"

namespace kriglet {
namespace {

Vector cubicAt(const Vector& x) { return 2 - x.array() + 0.5 * x.array().cube(); }

TEST(Chebyshev, RecoversACubic) {
  const Vector nodes = chebyshevNodes(5, -1, 2), x = uniformMatrix(9, 1, 1);
  EXPECT_TRUE(isClose(times(interpolationWeights(nodes, x), cubicAt(nodes)), cubicAt(x), 1e-14));
  EXPECT_TRUE(isClose(interpolationWeights(nodes, nodes), Matrix::Identity(5, 5), 1e-14));
  EXPECT_TRUE(isClose(times(monomialCoefficients(nodes), cubicAt(nodes)), Vector{{2, -1, 0, 0.5, 0}}, 1e-13));
}

TEST(Resample, IsTheDoubleSumOverTheOldGrid) {
  const Matrix across = uniformMatrix(12, 8, 1), down = uniformMatrix(7, 5, 2), functions = uniformMatrix(3, 40, 3);
  const Indices chosen = {2, 0};
  Panels from, to(84, 2);
  from.assignTransposed(functions);
  resample(from, chosen, across, down, to);

  Matrix expected = Matrix::Zero(2, 84);
  for (Index cell = 0; cell < 84; ++cell) {
    for (Index old = 0; old < 40; ++old) {
      const double weight = across(cell % 12, old % 8) * down(cell / 12, old / 8);
      for (Index c = 0; c < 2; ++c) expected(c, cell) += weight * functions(chosen[c], old);
    }
  }
  EXPECT_TRUE(isClose(to.transposed(), expected, 1e-14));
}

}  // namespace
}  // namespace kriglet
