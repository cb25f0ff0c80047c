#include "likelihoods/binomial.hpp"

#include <boost/random/binomial_distribution.hpp>

#include "core/error.hpp"
#include "likelihoods/quadrature.hpp"
#include "likelihoods/special.hpp"
#include "linalg/simd.hpp"

namespace kriglet {
namespace {

constexpr int kMaxQuadratureOrder = 1000;

// What the links share. Both are symmetric: the probability at −f is 1 − that at f.
class Binomial : public Likelihood {
 public:
  void check(double y, double trials, Index row) const final {
    if (!(trials >= 1 && trials == std::floor(trials) && trials < kInfinity)) {
      fail(code::kInvalidInput, "trials[%td] is %.15g, but must be a whole number, 1 or more.", row, trials);
    }
    if (!(y >= 0 && y == std::floor(y))) {
      fail(code::kInvalidInput,
           "y[%td] is %.15g, but successes are a whole number, 0 or more. For a proportion, give the successes and "
           "their trials with the 'binomial' likelihood.",
           row, y);
    }
    if (y > trials) {
      fail(code::kInvalidInput, "y[%td] is %.15g, which is more successes than its trials (%.15g).", row, y, trials);
    }
  }

  [[nodiscard]] double constant(double y, double trials) const final {
    return factorialRemainder(trials) - factorialRemainder(y) - factorialRemainder(trials - y);
  }

  [[nodiscard]] double guess(double y, double trials) const final {
    if (2 * y > trials) return -guess(trials - y, trials);
    return link(y > 0 ? y / trials : 0.5 / (trials + 1), trials);
  }

  [[nodiscard]] double largest(double trials) const final { return trials; }

  // Var Y = n P (1 − P) + n (n − 1) Var p, with P = E p. The rarer outcome keeps its digits, so it is the one computed.
  [[nodiscard]] Moments observation(Moments f, double trials) const final {
    const Moments rare{-std::abs(f.mean), f.variance};
    const double p = expected(rare, trials);
    double variance = p * (1 - p);
    if (trials > 1) variance += (trials - 1) * probabilityVariance(rare, p);
    return {trials * (f.mean > 0 ? 1 - p : p), trials * variance};
  }

  [[nodiscard]] double draw(double f, double trials, Random& random) const final {
    if (std::isnan(f + trials)) return kNaN;
    if (f > 0) return trials - draw(-f, trials, random);
    const double p = inverseLink(f, trials), mean = trials * p;
    if (trials == 1) return random.uniform() < p ? 1 : 0;
    if (trials > 1e15) return std::max(0.0, std::round(mean + std::sqrt(mean * (1 - p)) * random.normal()));
    using Distribution = boost::random::binomial_distribution<std::int64_t>;
    return static_cast<double>(random.draw(Distribution(static_cast<std::int64_t>(trials), p)));
  }

 protected:
  // −∂ P(Y ≤ y) / ∂p = (y + 1)(n − y)/(n + 1) · P(y + 1 in n + 1) / (p (1 − p)). The factor is p′ / (p (1 − p)).
  [[nodiscard]] Threshold threshold(double y, double trials) const final {
    return {y + 1, trials + 1, std::log((y + 1) / (trials + 1) * (trials - y))};
  }

 private:
  [[nodiscard]] double probabilityVariance(Moments f, double mean) const {
    if (f.variance > kTrapezoidVariance) return std::max(std::exp(logPredictive(2, f, 2)) - square(mean), 0.0);
    double sum = 0;
    forEachNode(f, [&](double node, double weight) { sum += weight * square(inverseLink(node, 1) - mean); });
    return sum;
  }
};

// E logistic(f) for a mean ≤ 0, by the trapezoid rule about the integrand's peak, which is near min(μ + σ², 0).
// From node to node the normal density and exp(f) change by products; the two lanes walk in opposite directions.
double averagedLogistic(Moments f) {
  using simd::Lanes;
  const double deviation = spread(f.variance), step = trapezoidStep(f.variance);
  const double shift = std::min(deviation, -f.mean / deviation), peak = f.mean + shift * deviation;
  const double decay = std::exp(-step * step / 2), tilt = std::exp(-shift * step), growth = std::exp(step * deviation);
  const Lanes one = simd::splat(1), ratioChange = simd::splat(square(decay)), oddsChange = {growth, 1 / growth};
  Lanes odds = simd::splat(std::exp(peak)), density = one, ratio = Lanes{tilt, 1 / tilt} * decay;
  Lanes sum = odds / (one + odds) / 2;
  for (int j = static_cast<int>(7.3 / step); j > 0; --j) {
    density *= ratio, ratio *= ratioChange, odds *= oddsChange;
    sum += density * odds / (one + odds);
  }
  return simd::sum(sum) * step * normalDensity(shift);
}

class Logit final : public Binomial {
 public:
  explicit Logit(int quadratureOrder) : rule_(gaussHermite(quadratureOrder)) {}

  [[nodiscard]] double inverseLink(double f, double /*trials*/) const override { return logistic(f); }

  [[nodiscard]] double link(double p, double /*trials*/) const override {
    p = std::clamp(p, 0.0, 1.0);
    return std::log(p / (1 - p));
  }

  [[nodiscard]] LogDensity at(double y, double trials, double f) const override {
    return logisticTerms(y, trials - y, f);
  }

  [[nodiscard]] double expected(Moments f, double trials) const override {
    if (std::isnan(f.mean + f.variance)) return kNaN;
    if (f.mean > 0) return 1 - expected({-f.mean, f.variance}, trials);
    if (rule_.empty()) return f.variance > kTrapezoidVariance ? std::exp(logPredictive(1, f, 1)) : averagedLogistic(f);
    double sum = 0;
    for (const auto& [position, weight] : rule_) sum += weight * logistic(f.mean + std::sqrt(f.variance) * position);
    return sum;
  }

 private:
  std::vector<QuadratureNode> rule_;
};

class Probit final : public Binomial {
 public:
  [[nodiscard]] double inverseLink(double f, double /*trials*/) const override { return normalCdf(f); }

  [[nodiscard]] double link(double p, double /*trials*/) const override {
    return normalQuantile(std::clamp(p, 0.0, 1.0));
  }

  [[nodiscard]] LogDensity at(double y, double trials, double f) const override {
    const double failures = trials - y;
    const LogDensity yes = y > 0 ? probitTerms(f) : LogDensity{}, no = failures > 0 ? probitTerms(-f) : LogDensity{};
    const double weight = y * yes.weight + failures * no.weight;
    double value = y * yes.value + failures * no.value, share = y > 0 ? 1 : 0;
    if (y > 0 && failures > 0) {
      value += y * std::log1p(failures / y) + failures * std::log1p(y / failures);
      share = y * yes.weight / weight;
    }
    return {value, y * yes.score - failures * no.score, weight, share * yes.weightSlope - (1 - share) * no.weightSlope};
  }

  [[nodiscard]] double expected(Moments f, double /*trials*/) const override {
    return normalCdf(f.mean / std::sqrt(1 + f.variance));
  }

 protected:
  [[nodiscard]] double logThresholdFactor(double f) const override {
    const LogDensity rare = probitTerms(-std::abs(f));
    return std::log(rare.score / (1 - std::exp(rare.value)));
  }
};

}  // namespace

std::unique_ptr<Likelihood> makeBinomial(const LikelihoodOptions& options) {
  if (options.quadratureOrder < 0 || options.quadratureOrder > kMaxQuadratureOrder) {
    fail(code::kInvalidOption, "quadratureOrder is %d, but must be from 1 to %d. Leave it out for a rule that adapts.",
         options.quadratureOrder, kMaxQuadratureOrder);
  }
  if (options.link == "probit") return std::make_unique<Probit>();
  if (options.link == "logit" || options.link.empty()) return std::make_unique<Logit>(options.quadratureOrder);
  fail(code::kInvalidOption, "likelihood.link is '%s', but must be 'logit' or 'probit'.", options.link.c_str());
}

}  // namespace kriglet
