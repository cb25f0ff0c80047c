// The two ways to write a prediction as a weighted sum. Both have an entry for each of the caller's rows.
#pragma once

#include "prediction/window.hpp"

namespace kriglet {

// λ in mean = λᵀy (+ the known mean's share): C⁻¹k + C⁻¹X Cov(β) (x − XᵀC⁻¹k), over `rows`, and 0 elsewhere.
Vector krigingWeights(Posterior& posterior, const Targets& target, const Indices& rows);

// α = C⁻¹r in mean = trend + Σ αᵢ k(x, xᵢ).
Vector kernelWeights(Posterior& posterior);

}  // namespace kriglet
