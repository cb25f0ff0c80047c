// Between a kernel's length-scale and the ranges of geostatistics.
#pragma once

#include <string>

namespace kriglet {

// lengthScale ÷ range, for a model such as "gaussian" in a convention such as "gstat".
double lengthScalePerRange(const std::string& convention, const std::string& model, double nu);

// practical range ÷ lengthScale, for a kernel family.
double practicalRangeFactor(const std::string& family, double nu);

}  // namespace kriglet
