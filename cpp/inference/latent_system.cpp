#include "inference/latent_system.hpp"

#include "inference/exact.hpp"
#include "kernels/matrices.hpp"
#include "linalg/products.hpp"

namespace kriglet {

DenseSystem::DenseSystem(const Points& points) : points_(points) {
  requireExact(points.rows(), 4);
  prior_.resize(points.rows(), points.rows(), Panels::Shape::lower);
}

void DenseSystem::setKernel(const Kernel& kernel) { fillCovariance(kernel, points_, {}, prior_); }

Vector DenseSystem::priorTimes(const Vector& vector) const { return symmetricProduct(prior_, vector); }

void DenseSystem::factor(const Vector& noise) {
  cholesky.factor(noise.size(), [&](Panels& lower) {
    lower = prior_;
    for (Index i = 0; i < noise.size(); ++i) lower(i, i) += noise[i];
  });
}

}  // namespace kriglet
