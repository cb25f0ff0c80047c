#include "kernels/matern_table.hpp"

#include <bit>

#include "linalg/chebyshev.hpp"
#include "linalg/elementary.hpp"
#include "linalg/panels.hpp"
#include "linalg/products.hpp"

namespace kriglet {
namespace {

// Four pieces an octave: r² without its last 50 bits. Piece 0, below 2⁻¹²⁰, stands for r = 0.
constexpr int kPieceShift = 50;
constexpr std::int64_t kFirstPiece = (std::bit_cast<std::int64_t>(0x1p-120) >> kPieceShift) - 1;
constexpr std::int64_t kPieceCount = (std::bit_cast<std::int64_t>(0x1p200) >> kPieceShift) - kFirstPiece;

}  // namespace

// Matérn is a mixture of Gaussians: ρ(r) ∝ ∫ exp(ν s(u)) exp(−r² e⁻ᵘ/2) du, with s = 1 + u − eᵘ.
// The trapezoid rule converges geometrically on it.
MaternTable::MaternTable(double nu) : nu_(nu), pieces_(kPieceCount) {
  const double step = 1 / std::sqrt(16 + 2.5 * nu);
  const auto s = [](double u) { return u - std::expm1(u); };
  int above = 1, below = 1;
  while (nu * s(above * step) > -42) ++above;
  while (nu * s(-below * step) > -42 && below * step < 90) ++below;

  const Index count = padded(above + below);
  Vector exponents(count);
  rates_.resize(count), weights_.resize(count);
  for (Index j = 0; j < count; ++j) {
    const double u = double(above - j) * step;
    exponents[j] = s(u), rates_[j] = std::exp(-u) / 2, weights_[j] = std::exp(nu * exponents[j]);
  }
  // The nodes beyond the last matter only at r = 0, and their weights fall geometrically.
  const double tailCount = 1 / std::expm1(nu * step), tail = weights_[count - 1] * tailCount;
  const double total = weights_.sum() + tail;
  const double meanExponent =
      (weights_.dot(exponents) + tail * (exponents[count - 1] - step * (1 + tailCount))) / total;
  weights_ /= total;
  weightSlopes_ = nu * weights_.array() * (exponents.array() - meanExponent);

  pieces_[0] = std::make_unique<Piece>(Piece{{1}, {}});
}

std::shared_ptr<MaternTable> MaternTable::of(double nu) {
  static std::array<std::shared_ptr<MaternTable>, 4> recent;
  static size_t next = 0;
  for (const auto& table : recent) {
    if (table && table->nu_ == nu) return table;
  }
  return recent[next++ % recent.size()] = std::make_shared<MaternTable>(nu);
}

const MaternTable::Piece& MaternTable::fit(int index) {
  static const Vector nodes = chebyshevNodes(kTerms, -1, 1);
  static const Matrix monomials = monomialCoefficients(nodes);
  const auto from = std::bit_cast<double>((kFirstPiece + index) << kPieceShift);
  const auto to = std::bit_cast<double>((kFirstPiece + index + 1) << kPieceShift);
  Index count = 0;
  while (count < rates_.size() && rates_[count] * from < 42) count += 4;

  Piece piece{};
  Vector terms(count);
  double first = 0;  // taken out of the fit, whose rounding then scales with the change over the piece
  for (int j = 0; j < kTerms; ++j) {
    scaledExp(-(from + (to - from) * (nodes[j] + 1) / 2), rates_.data(), terms.data(), count);
    const double rho = dot(terms.data(), weights_.data(), count);
    const double shapeSlope = dot(terms.data(), weightSlopes_.data(), count);
    if (j == 0) first = rho;
    for (int p = 0; p < kTerms; ++p) {
      piece.rho[p] += monomials(p, j) * (rho - first);
      piece.shapeSlope[p] += monomials(p, j) * shapeSlope;
    }
  }
  piece.rho[0] += first;
  return *(pieces_[index] = std::make_unique<Piece>(piece));
}

void MaternTable::correlate(const Curve& curve) {
  for (Index i = 0; i < curve.count; ++i) {
    const auto bits = std::bit_cast<std::int64_t>(curve.squares[i]);
    const int index = int(std::clamp<std::int64_t>((bits >> kPieceShift) - kFirstPiece, 0, kPieceCount - 1));
    const Piece& piece = pieces_[index] ? *pieces_[index] : fit(index);
    // The mantissa, scaled to [8, 16), is centre + x with x in [−1, 1).
    const auto mantissa = std::bit_cast<double>((bits & ((1LL << 52) - 1)) | std::bit_cast<std::int64_t>(8.0));
    const double x = mantissa - double(9 + 2 * (int(bits >> kPieceShift) & 3)), x2 = x * x;
    const auto valueOf = [&](const Polynomial& c) {
      double sum = c[8] + c[9] * x;
      for (int p = 6; p >= 0; p -= 2) sum = sum * x2 + (c[p] + c[p + 1] * x);
      return sum;
    };
    curve.rho[i] = valueOf(piece.rho);
    if (curve.shapeSlope != nullptr) curve.shapeSlope[i] = valueOf(piece.shapeSlope);
    if (curve.slope == nullptr) continue;
    double derivative = 0;
    for (int p = kTerms - 1; p > 0; --p) derivative = derivative * x + p * piece.rho[p];
    curve.slope[i] = -2 * mantissa * derivative;
  }
}

}  // namespace kriglet
