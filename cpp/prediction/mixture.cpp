#include "prediction/mixture.hpp"

#include "linalg/products.hpp"

namespace kriglet {

// West's running update, so that no member is kept.
Forecast mixtureOf(const Problem& problem, const Ensemble& ensemble,
                   const std::function<Forecast(Posterior&)>& forecast) {
  Forecast all;
  double total = 0;
  for (size_t m = 0; m < ensemble.members.size(); ++m) {
    Posterior posterior(problem, ensemble.members[m]);
    Forecast own = forecast(posterior);
    const double share = ensemble.weights[m] / (total += ensemble.weights[m]);
    if (m == 0) {
      all = std::move(own);
      continue;
    }
    const Vector change = own.latent.mean - all.latent.mean;
    all.latent.mean += share * change;
    if (own.latent.variance.size() > 0) {
      all.latent.variance += share * (own.latent.variance - all.latent.variance + (1 - share) * change.cwiseAbs2());
    }
    if (own.covariance.rows() == 0) continue;
    Panels changes;
    changes.assignTransposed(change.transpose());
    addProduct(own.covariance, 1 - share, changes, changes);
    addScaled(own.covariance.at(0), -1, all.covariance.at(0), all.covariance.size());
    addScaled(all.covariance.at(0), share, own.covariance.at(0), all.covariance.size());
  }
  return all;
}

}  // namespace kriglet
