// Matrices of covariances between sets of points.
#pragma once

#include "kernels/kernel.hpp"
#include "linalg/panels.hpp"

namespace kriglet {

// Fills the row panels [firstPanel, endPanel) of K(points, points)'s lower triangle, one after the other, and likewise
// the slopes, of which there is an entry for each parameter or none. The padding repeats the last point.
void fillLower(const Kernel& kernel, const Points& points, Index firstPanel, Index endPanel, double* out,
               std::span<double* const> slopes = {});

// The lower triangle of K + diag(noise). `lower` has its size already; an empty `noise` is none.
void fillCovariance(const Kernel& kernel, const Points& points, const Vector& noise, Panels& lower,
                    std::span<double* const> slopes = {});

// A row for each of targets [first, first + count), and a column for each point. The padding columns are 0.
void fillCross(const Kernel& kernel, const Points& targets, Index first, Index count, const Points& points,
               Panels& rows);

// k(aᵢ, bᵢ) for each row, and likewise the slopes, which need room for padding.
Vector covariancesOf(const Kernel& kernel, const Points& a, const Points& b, std::span<double* const> slopes = {});

// k(xᵢ, xᵢ).
Vector variancesAt(const Kernel& kernel, const Points& points);

}  // namespace kriglet
