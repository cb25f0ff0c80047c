#pragma once

#include "prediction/posterior.hpp"

namespace kriglet {

// The latent value at each row given the rows of the other folds, with the mean estimated again.
// NaN, with a warning, where those rows cannot estimate it.
Latent heldOut(Posterior& posterior, const Indices& folds, Warnings& warnings);

}  // namespace kriglet
