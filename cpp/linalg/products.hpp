#pragma once

#include "linalg/panels.hpp"

namespace kriglet {

// target += factor · A Bᵀ, on the tiles that `target` keeps. A and B may be triangles, but not opposite ones.
void addProduct(Panels& target, double factor, const Panels& a, const Panels& b);

// A Bᵀ.
void setProduct(Panels& target, const Panels& a, const Panels& b);
Matrix productOf(const Panels& a, const Panels& b);

// The squared length of each row.
Vector rowNorms(const Panels& rows);

// Adds to each of four sums `factor` times the dot product of that row of two panels.
void addRowDots(double* sums, double factor, const double* a, const double* b, Index columns);

// Gram–Schmidt: makes the first steps.rows() rows orthonormal, and the later ones orthogonal to them. steps(t, t) is
// the length that row t had by then, and steps(t, j) the multiple of it that was taken from row j. A dependent row
// becomes 0.
void orthonormaliseRows(Panels& rows, Matrix& steps);

// y += S x for the part of a symmetric S that one panel of its lower triangle holds. x and y are padded.
void addSymmetricProduct(const double* panel, Index index, const double* x, double* y);

// S x.
Vector symmetricProduct(const Panels& lower, const Vector& x);

// Σ aᵢ bᵢ, and y += factor · x, for a count that is a multiple of four.
double dot(const double* a, const double* b, Index count);
void addScaled(double* y, double factor, const double* x, Index count);

}  // namespace kriglet
